-- Replace a player's progress, unless another device has changed it meanwhile.
-- KEYS    the player
-- ARGV    the progress that was read ('' for none), and the new one
-- RESULT  0 if it must be read again. A player who is gone is left so

if redis.call('EXISTS', KEYS[1]) == 0 then
  return 1
end
if (redis.call('HGET', KEYS[1], 'progress') or '') ~= ARGV[1] then
  return 0
end
redis.call('HSET', KEYS[1], 'progress', ARGV[2])
return 1
