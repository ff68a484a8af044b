-- Read a player's standing and their live log in one step.
-- KEYS    the race, the player's log
-- ARGV    the player
-- RESULT  {the standing as JSON or '', the log}

return {redis.call('HGET', KEYS[1], 's:' .. ARGV[1]) or '', redis.call('LRANGE', KEYS[2], 0, -1)}
