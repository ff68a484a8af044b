-- Change fields of a player who still exists.
-- KEYS    the player, and the keys that last as long
-- ARGV    1 to keep the player for ever from now on, then fields and their values ('' deletes one)
-- RESULT  1 if the player exists

if redis.call('EXISTS', KEYS[1]) == 0 then
  return 0
end
for i = 2, #ARGV - 2, 2 do
  if ARGV[i + 1] == '' then
    redis.call('HDEL', KEYS[1], ARGV[i])
  else
    redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1])
  end
end
for i = 1, #KEYS * ARGV[1] do
  redis.call('PERSIST', KEYS[i])
end
return 1
