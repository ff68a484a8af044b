-- Set one field of a player who still exists.
-- KEYS    the player, their history
-- ARGV    the field, its value, 1 to keep the player for ever from now on
-- RESULT  1 if the player exists

if redis.call('EXISTS', KEYS[1]) == 0 then
  return 0
end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
if tonumber(ARGV[3]) == 1 then
  redis.call('PERSIST', KEYS[1])
  redis.call('PERSIST', KEYS[2])
end
return 1
