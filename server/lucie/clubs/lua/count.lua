-- Set what one game adds to some players' months, in place of what it added before.
-- KEYS    the club's games, order, totals, scores, best, table and sheets: see game_store.py
-- ARGV    the game's id, its month, when it ended, the game as JSON, a JSON map from each player to
--         {points, wins} or to {} for nothing, how many of a month's games count, how long to keep the keys

local games, order, totals, scores, best, standings = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5], KEYS[6]
local game, MOST = ARGV[1], 9999999

local function starting(key, prefix, count)
  return redis.call('ZRANGEBYLEX', key, '[' .. prefix .. ' ', '(' .. prefix .. '!', 'LIMIT', 0, count)
end

local function rank(points)
  return string.format('%07d', MOST - points)
end

-- The points of a player's best games, and the player's row in the month's table.
local function best_games(month, player)
  local points, sum = {}, 0
  for i, row in ipairs(starting(best, month .. ' ' .. player, ARGV[6])) do
    local earned = MOST - tonumber(string.match(row, '^%S+ %S+ (%d+)'))
    points[i], sum = string.format('%d', earned), sum + earned
  end
  return table.concat(points, ' '), month .. ' ' .. rank(sum) .. ' ' .. player
end

-- With `sign` 1 this adds the game to a player's month, and with -1 takes it out.
local function apply(sign, player, month, points, wins)
  local function change(key, row)
    if sign > 0 then redis.call('ZADD', key, 0, row) else redis.call('ZREM', key, row) end
  end
  local field = month .. ' ' .. player
  redis.call('ZREM', standings, (select(2, best_games(month, player))))
  change(scores, string.format('%s %s %s %d %d', game, player, month, points, wins))
  change(best, field .. ' ' .. rank(points) .. ' ' .. game)
  local played, won = string.match(redis.call('HGET', totals, field) or '0 0', '^(%d+) (%d+)')
  played, won = tonumber(played) + sign, tonumber(won) + sign * wins
  if played == 0 then
    redis.call('HDEL', totals, field)
  else
    local list, row = best_games(month, player)
    redis.call('HSET', totals, field, string.format('%d %d %s', played, won, list))
    redis.call('ZADD', standings, 0, row)
  end
end

redis.call('HSET', games, game, ARGV[4])
if cjson.decode(ARGV[4]).players then
  redis.call('ZADD', order, ARGV[3], game)
else
  redis.call('ZREM', order, game)
end
for player, adds in pairs(cjson.decode(ARGV[5])) do
  local before = starting(scores, game .. ' ' .. player, 1)[1]
  if before then
    local month, points, wins = string.match(before, '(%S+) (%d+) (%d+)$')
    apply(-1, player, month, tonumber(points), tonumber(wins))
  end
  if adds[1] then
    apply(1, player, ARGV[2], adds[1], adds[2])
  end
end
for _, key in ipairs(KEYS) do
  redis.call('PEXPIRE', key, ARGV[7])
end
