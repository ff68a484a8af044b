-- Read when some players joined a club, and when its two oldest members did.
-- KEYS    the members
-- ARGV    a JSON list of players
-- RESULT  {how many members there are, those found and their instants in turn}

local found = redis.call('ZRANGE', KEYS[1], 0, 1, 'WITHSCORES')
for _, player in ipairs(cjson.decode(ARGV[1])) do
  local joined_at = redis.call('ZSCORE', KEYS[1], player)
  if joined_at then
    found[#found + 1] = player
    found[#found + 1] = joined_at
  end
end
for i = 2, #found, 2 do
  found[i] = tonumber(found[i])
end
return {redis.call('ZCARD', KEYS[1]), found}
