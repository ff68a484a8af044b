-- Note which attempts lead a round, among those whose results may be kept for ever.
-- KEYS    the round's winners
-- ARGV    two JSON lists of codes: the attempts that lead, and those that the caller has just kept for ever
-- RESULT  {how many of the leading ones were not noted yet, the other codes noted}

local leading, new = {}, 0
for _, code in ipairs(cjson.decode(ARGV[1])) do
  leading[code] = true
  new = new + redis.call('ZADD', KEYS[1], 0, code)
end
for _, code in ipairs(cjson.decode(ARGV[2])) do
  redis.call('ZADD', KEYS[1], 0, code)
end

local former = {}
for _, code in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
  if not leading[code] then
    former[#former + 1] = code
  end
end
return {new, former}
