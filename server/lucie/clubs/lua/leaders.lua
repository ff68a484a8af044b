-- Read who has the most points in each month before one, newest first.
-- KEYS    the club's games, order, totals, scores, best, table and sheets: see game_store.py
-- ARGV    the month, how many months, how many equals in each, a JSON list of more players to read
-- RESULT  for each month {the month, players and their totals in turn}

local months, before, more = {}, ARGV[1], cjson.decode(ARGV[4])
while #months < tonumber(ARGV[2]) do
  local last = redis.call('ZREVRANGEBYLEX', KEYS[6], '(' .. before, '-', 'LIMIT', 0, 1)[1]
  if not last then
    break
  end
  before = string.match(last, '^%S+')
  local first = redis.call('ZRANGEBYLEX', KEYS[6], '[' .. before, '+', 'LIMIT', 0, 1)[1]
  local top, totals = string.match(first, '^%S+ %d+'), {}
  local function read(player)
    local total = redis.call('HGET', KEYS[3], before .. ' ' .. player)
    if total then
      totals[#totals + 1] = player
      totals[#totals + 1] = total
    end
  end
  for _, row in ipairs(redis.call('ZRANGEBYLEX', KEYS[6], '[' .. top, '(' .. top .. '!', 'LIMIT', 0, ARGV[3])) do
    read(string.match(row, '%S+$'))
  end
  for _, player in ipairs(more) do
    read(player)
  end
  months[#months + 1] = {before, totals}
end
return months
