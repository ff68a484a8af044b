-- Save a club's state and members, unless another save has come first. A club stays while it has members.
-- KEYS    the club's name, its members, its state
-- ARGV    the version read, the new state, a JSON map from players to when they joined ('' takes one off),
--         how long a club without members is kept
-- RESULT  1 if it is saved

if (cjson.decode(redis.call('GET', KEYS[3]) or '{}').version or 0) ~= tonumber(ARGV[1]) then
  return 0
end
redis.call('SET', KEYS[3], ARGV[2])
for player, joined_at in pairs(cjson.decode(ARGV[3])) do
  if joined_at == '' then
    redis.call('ZREM', KEYS[2], player)
  else
    redis.call('ZADD', KEYS[2], joined_at, player)
  end
end
if redis.call('EXISTS', KEYS[2]) == 1 then
  redis.call('PERSIST', KEYS[1])
else
  redis.call('PEXPIRE', KEYS[1], ARGV[4])
  redis.call('PEXPIRE', KEYS[3], ARGV[4])
end
return 1
