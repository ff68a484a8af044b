-- Put a player on a club's member list, or take them off. A club stays while it has members.
-- KEYS    the club's name, its members, its state
-- ARGV    the player, when they joined ('' to take them off), how long a club without members is kept,
--         how many members it may have (0 for any number)
-- RESULT  0 if the club is full, else 1

local name, members, state, most = KEYS[1], KEYS[2], KEYS[3], tonumber(ARGV[4])
if ARGV[2] ~= '' then
  if most > 0 and redis.call('ZCARD', members) >= most and not redis.call('ZSCORE', members, ARGV[1]) then
    return 0
  end
  if redis.call('ZADD', members, ARGV[2], ARGV[1]) == 1 then
    redis.call(PUBLISH, name, 'changed')
  end
  redis.call('PERSIST', name)
  redis.call('PERSIST', state)
elseif redis.call('ZREM', members, ARGV[1]) == 1 then
  redis.call(PUBLISH, name, 'changed')
  if redis.call('EXISTS', members) == 0 then
    redis.call('PEXPIRE', name, ARGV[3])
    redis.call('PEXPIRE', state, ARGV[3])
  end
end
return 1
