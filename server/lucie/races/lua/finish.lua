-- Turn a finished race into its result, unless it has changed since it was read.
-- KEYS    the race, its result, then each log
-- ARGV    the version read, the result's summary and logs, what stays beside it, when both expire
-- RESULT  1 if this call made the result. Otherwise the caller must read the race again: another node may
--         have made it, and dropped the logs while the caller read them

local race, result = KEYS[1], KEYS[2]
if redis.call('EXISTS', result) == 1 then
  return 0
end
local stored = redis.call('HMGET', race, 'version', 'rev')
if tonumber(stored[1]) ~= tonumber(ARGV[1]) then
  return 0
end

-- A removal comes first on purpose: a result frees memory, so it is made even when Redis is full.
redis.call('DEL', race, unpack(KEYS, 3))
redis.call('RPUSH', result, ARGV[2], ARGV[3])
redis.call('HSET', race, 'document', ARGV[4], 'version', ARGV[1] + 1, 'rev', stored[2])
for i = 1, 2 do
  redis.call('PEXPIRE', KEYS[i], string.format('%d', ARGV[5] - now))
end
return 1
