-- Read a page of a leaderboard. Every step is logarithmic in its size. Scores are those of `board_score`.
-- KEYS    the board, its suspects
-- ARGV    the first and last rank (from 0), a JSON list of the viewer's players, 1 to leave the suspects out
-- RESULT  {how many entries, how many have 0 to 52 cards home, rows, the viewer's rows};
--         a row is {player, place}, where a suspect who is left out has the place 0

local board, suspects = KEYS[1], KEYS[2]
local left_out = tonumber(ARGV[4]) == 1 and redis.call('ZCARD', suspects) or 0

local function count(least, most)
  local all = redis.call('ZCOUNT', board, least, most)
  return left_out > 0 and all - redis.call('ZCOUNT', suspects, least, most) or all
end

local function is_left_out(player)
  return left_out > 0 and redis.call('ZSCORE', suspects, player)
end

local function row(player)
  local score = redis.call('ZSCORE', board, player)
  return score and {player, is_left_out(player) and 0 or count('-inf', string.format('(%d', tonumber(score))) + 1}
end

-- How many suspects stand before the player who has this rank among the others. Both sets have one order.
local function suspects_before(rank)
  local low, high = 0, left_out
  while low < high do
    local middle = math.floor((low + high) / 2)
    local on_board = redis.call('ZRANK', board, redis.call('ZRANGE', suspects, middle, middle)[1]) or 0
    if on_board - middle <= rank then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

local field = {}
for home = 0, 52 do
  local least = (52 - home) * 10000000
  field[home + 1] = count(least, least + 9999999)
end

local players, rows = redis.call('ZCARD', board) - left_out, {}
local rank, last = tonumber(ARGV[1]), math.min(tonumber(ARGV[2]), players - 1)
while rank <= last do
  local skipped, began = suspects_before(rank), rank
  for _, player in ipairs(redis.call('ZRANGE', board, rank + skipped, last + skipped)) do
    if is_left_out(player) then
      break
    end
    rows[#rows + 1] = row(player)
    rank = rank + 1
  end
  rank = math.max(rank, began + 1)
end
local own = {}
for _, player in ipairs(cjson.decode(ARGV[3])) do
  own[#own + 1] = row(player) or nil
end
return {players, field, rows, own}
