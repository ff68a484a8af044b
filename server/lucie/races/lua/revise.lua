-- Replace a run's summary, unless it has changed since it was read.
-- KEYS    the player's runs
-- ARGV    the game, the old summary, the new one

if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
end
