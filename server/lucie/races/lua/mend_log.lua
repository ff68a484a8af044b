-- Replace a log that has entries too many, unless another node has done so. move.lua adds nothing to
-- such a log, so its length and its last entry show whether it is still the one that was read.
-- KEYS    the log
-- ARGV    the length and the last entry that were read, the true entries as a JSON list

local log = KEYS[1]
if redis.call('LLEN', log) == tonumber(ARGV[1]) and redis.call('LINDEX', log, -1) == ARGV[2] then
  local entries = cjson.decode(ARGV[3])
  for i, entry in ipairs(entries) do
    redis.call('LSET', log, i - 1, entry)
  end
  redis.call('LTRIM', log, 0, #entries - 1)
end
