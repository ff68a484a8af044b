-- Read a month of a club's table. Reading is a use of the club, so its games are kept for longer.
-- KEYS    the club's games, order, totals, scores, best, table and sheets: see game_store.py
-- ARGV    the month, how many of its best players, a JSON list of more players, a JSON list of games' ids,
--         how long to keep the keys
-- RESULT  {players and their totals in turn, those of the games that are counted}

local month, totals, counted = ARGV[1], {}, {}
local players = cjson.decode(ARGV[3])
for _, row in ipairs(redis.call('ZRANGEBYLEX', KEYS[6], '[' .. month .. ' ', '(' .. month .. '!', 'LIMIT', 0, ARGV[2])) do
  players[#players + 1] = string.match(row, '%S+$')
end
for _, player in ipairs(players) do
  local total = redis.call('HGET', KEYS[3], month .. ' ' .. player)
  if total then
    totals[#totals + 1] = player
    totals[#totals + 1] = total
  end
end
for _, game in ipairs(cjson.decode(ARGV[4])) do
  if redis.call('HEXISTS', KEYS[1], game) == 1 then
    counted[#counted + 1] = game
  end
end

local left = redis.call('PTTL', KEYS[1])
if left > 0 and left < ARGV[5] - 3600000 then -- at most one write in an hour
  for _, key in ipairs(KEYS) do
    redis.call('PEXPIRE', key, ARGV[5])
  end
end
return {totals, counted}
