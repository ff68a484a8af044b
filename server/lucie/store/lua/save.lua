-- Save a race unless it has changed since it was read, and tell the nodes that follow it.
-- KEYS    the race, its result
-- ARGV    the version read (0 for a new race), the race, when it expires, a JSON map of fields to
--         set ('' deletes one), a new summary for the result or '', whether to publish (1 or 0)
-- RESULT  as load.lua, or nil if the race has changed

local key, version = KEYS[1], tonumber(ARGV[1])
local stored = redis.call('HMGET', key, 'version', 'json')

if tonumber(stored[1] or 0) == version then
  redis.call('HSET', key, 'json', ARGV[2], 'version', version + 1)
  for field, value in pairs(cjson.decode(ARGV[4])) do
    if value == '' then
      redis.call('HDEL', key, field)
    else
      redis.call('HSET', key, field, value)
    end
  end
  if ARGV[5] ~= '' then
    redis.call('LSET', KEYS[2], 0, ARGV[5])
  end
  -- Beside a result, the race lasts as long as that does.
  local left = redis.call('PTTL', KEYS[2])
  if left ~= -1 then
    redis.call('PEXPIRE', key, string.format('%d', left >= 0 and left or ARGV[3] - now))
  end
  local rev = redis.call('HINCRBY', key, 'rev', 1)
  -- Last, because Redis stops the script here if its user has lost the right to the channel.
  if ARGV[6] == '1' then
    redis.call(PUBLISH, key, rev)
  end
elseif stored[2] ~= ARGV[2] or (ARGV[5] ~= '' and redis.call('LINDEX', KEYS[2], 0) ~= ARGV[5]) then
  return nil
end
return {now, redis.call('HGETALL', key), redis.call('LINDEX', KEYS[2], 0)}
