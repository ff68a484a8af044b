-- Raise the format marker unless a node has a lease. From then on, no older node gets one.
-- KEYS    the format, the format that an unfinished upgrade has reached, the nodes
-- ARGV    the new format version
-- RESULT  how many nodes are in the way

local format = tonumber(redis.call('GET', KEYS[1]) or ARGV[1])
if format >= tonumber(ARGV[1]) then
  return 0
end
local live = redis.call('ZCOUNT', KEYS[3], string.format('(%d', now), '+inf')
if live == 0 then
  redis.call('SET', KEYS[2], math.min(format, tonumber(redis.call('GET', KEYS[2]) or format)))
  redis.call('SET', KEYS[1], ARGV[1])
end
return live
