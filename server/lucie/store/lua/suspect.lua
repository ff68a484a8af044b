-- Mark or clear an entry, on the boards that have it.
-- KEYS    the round's entries, then each board and its suspects
-- ARGV    the player, the changed entry as JSON, 1 if it is suspect

local stored = redis.call('HGET', KEYS[1], ARGV[1])
if not stored or stored == '' then
  return
end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
for i = 2, #KEYS, 2 do
  local score = redis.call('ZSCORE', KEYS[i], ARGV[1])
  if score and tonumber(ARGV[3]) == 1 then
    redis.call('ZADD', KEYS[i + 1], score, ARGV[1])
  else
    redis.call('ZREM', KEYS[i + 1], ARGV[1])
  end
end
