-- Only a player's latest practice game stays open, so that deals which were left crowd out no race.
-- The one before it still holds the player's name, so it is noted with their ghosts.
-- KEYS    the player, their open games, their ghosts
-- ARGV    the game's code

if redis.call('EXISTS', KEYS[1]) == 0 then
  return
end
local before = redis.call('HGET', KEYS[1], 'practice')
local ends = before and before ~= ARGV[1] and redis.call('ZSCORE', KEYS[2], before)
if ends then
  redis.call('ZADD', KEYS[3], ends, before)
  redis.call('ZREMRANGEBYSCORE', KEYS[3], '-inf', now)
  local left = tonumber(ends) - now
  if left > 0 and left > redis.call('PTTL', KEYS[3]) then
    redis.call('PEXPIRE', KEYS[3], string.format('%d', left))
  end
  redis.call('ZREM', KEYS[2], before)
end
redis.call('HSET', KEYS[1], 'practice', ARGV[1])
