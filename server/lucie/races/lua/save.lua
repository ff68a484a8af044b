-- Save a race unless it has changed since it was read, and tell the nodes that follow it.
-- KEYS    the race, its result
-- ARGV    the version and the revision read (0 for a new race), the race, when it expires, a JSON map of
--         fields to set ('' deletes one), a new summary for the result or '', whether to publish (1 or 0),
--         the race as the caller remembers it ('' if it was just read), and the caller's time
-- RESULT  nil if the race has changed. The time alone if this is all that has happened since the read.
--         Otherwise as load.lua

local key, version, document, summary = KEYS[1], tonumber(ARGV[1]), ARGV[3], ARGV[6]
local stored = redis.call('HMGET', key, 'version', 'document')

-- Without a read, the version is no proof: a failover can give it to another save. And the caller has
-- only estimated the time, which may be no further behind than a read's would be.
local lag = now - ARGV[9]
local is_current = ARGV[8] == '' or (ARGV[8] == stored[2] and lag >= 0 and lag <= 50)

if tonumber(stored[1] or 0) == version and is_current then
  redis.call('HSET', key, 'document', document, 'version', version + 1)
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
elseif stored[2] ~= document or (summary ~= '' and redis.call('LINDEX', KEYS[2], 0) ~= summary) then
  return nil
end
return {now, redis.call('HGETALL', key), redis.call('LINDEX', KEYS[2], 0)}
