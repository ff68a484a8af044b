-- Take one person's players off a board, and put their entry on it. The board lasts as long as its round.
-- KEYS    the round's deal, the board, its suspects
-- ARGV    a JSON list of the players; a JSON list of at most one {player, score, whether it is suspect};
--         1 if the person may be new to the board

local left, may_enter = redis.call('PTTL', KEYS[1]), tonumber(ARGV[3]) == 1
for _, player in ipairs(cjson.decode(ARGV[1])) do
  may_enter = redis.call('ZREM', KEYS[2], player) == 1 or may_enter
  redis.call('ZREM', KEYS[3], player)
end
local entry = cjson.decode(ARGV[2])[1]
if entry and may_enter and left ~= -2 then
  for i = 2, entry[3] and 3 or 2 do
    redis.call('ZADD', KEYS[i], entry[2], entry[1])
    if left > 0 then
      redis.call('PEXPIRE', KEYS[i], string.format('%d', left))
    end
  end
end
