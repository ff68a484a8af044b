-- Store a run's summary, put its game in the player's record and add it to their totals, unless it is there.
-- KEYS    the player, their record, their runs, their open games
-- ARGV    when the game ended; the game; the summary; how many rows are kept; for how long more than those
--         are kept; 1 if it was solved; the name of the best time that it may be, or ''; its time

local player, record, runs, game = KEYS[1], KEYS[2], KEYS[3], ARGV[2]
if redis.call('HEXISTS', player, 'secret') == 0 then
  return
end
redis.call('HSETNX', runs, game, ARGV[3])

local function read(row)
  local ended_at, other = string.match(row, '^(%d+) (%S+)')
  return tonumber(ended_at), other
end

-- The first row that is older, if any; or true if the game is there already.
local function find_place()
  for first = 0, redis.call('LLEN', record) - 1, 50 do
    for _, row in ipairs(redis.call('LRANGE', record, first, first + 49)) do
      local ended_at, other = read(row)
      if other == game then
        return true
      elseif ended_at < tonumber(ARGV[1]) then
        return row
      end
    end
  end
end

local older, row, code = find_place(), ARGV[1] .. ' ' .. game, string.match(ARGV[3], '^%S+')
if older == true then
  return
elseif older then
  redis.call('LINSERT', record, 'BEFORE', older, row)
else
  redis.call('RPUSH', record, row)
end
redis.call('ZREM', KEYS[4], code, game)

redis.call('HINCRBY', player, 'played', 1)
redis.call('HINCRBY', player, 'solved', ARGV[6])
if ARGV[7] ~= '' then
  local best = redis.call('HGET', player, 'b:' .. ARGV[7])
  if not best or tonumber(ARGV[8]) < tonumber(string.match(best, '^%d+')) then
    redis.call('HSET', player, 'b:' .. ARGV[7], ARGV[8] .. ' ' .. code)
  end
end

-- A row stays for as long as its result may, so that the name there can be found and erased.
while redis.call('LLEN', record) > tonumber(ARGV[4]) and read(redis.call('LINDEX', record, -1)) < now - ARGV[5] do
  local _, oldest = read(redis.call('RPOP', record))
  if not string.find(oldest, '%-') then -- a daily's id has a date, and its leaderboard stays for ever
    redis.call('HDEL', runs, oldest)
  end
end
local left = redis.call('PTTL', player)
if left > 0 then
  redis.call('PEXPIRE', record, string.format('%d', left))
  redis.call('PEXPIRE', runs, string.format('%d', left))
end
