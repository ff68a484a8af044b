-- Save a race unless it has changed since it was read, and tell the nodes that follow it.
-- KEYS    the race, its result
-- ARGV    the version and the revision read (0 for a new race), the race, when it expires, a JSON map of
--         fields to set ('' deletes one), a new summary for the result or '', whether to publish (1 or 0)
-- RESULT  nil if the race has changed. The time alone if no move has come since the read, so that the
--         caller knows all. Otherwise as load.lua

local key, version, document, summary = KEYS[1], tonumber(ARGV[1]), ARGV[3], ARGV[6]

if tonumber(redis.call('HGET', key, 'version') or 0) == version then
  redis.call('HSET', key, 'json', document, 'version', version + 1)
  for field, value in pairs(cjson.decode(ARGV[5])) do
    if value == '' then
      redis.call('HDEL', key, field)
    else
      redis.call('HSET', key, field, value)
    end
  end
  if summary ~= '' then
    redis.call('LSET', KEYS[2], 0, summary)
  end
  -- Beside a result, the race lasts as long as that does.
  local left = redis.call('PTTL', KEYS[2])
  if left ~= -1 then
    redis.call('PEXPIRE', key, string.format('%d', left >= 0 and left or ARGV[4] - now))
  end
  local rev = redis.call('HINCRBY', key, 'rev', 1)
  -- Last, because Redis stops the script here if its user has lost the right to the channel.
  if ARGV[7] == '1' then
    redis.call(PUBLISH, key, rev)
  end
  if rev == ARGV[2] + 1 then
    return now
  end
elseif redis.call('HGET', key, 'json') ~= document
  or (summary ~= '' and redis.call('LINDEX', KEYS[2], 0) ~= summary) then
  return nil
end
return {now, redis.call('HGETALL', key), redis.call('LINDEX', KEYS[2], 0)}
