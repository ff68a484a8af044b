-- Put a game in its place in a player's history and add it to their totals, unless it is there.
-- KEYS    the player, their history, their open games
-- ARGV    the row, which begins with when the game ended and its code; how many rows are kept; for how
--         long more than those are kept; 1 if it was solved; the grade whose best time it may be, or '';
--         its time
-- RESULT  1 if the player exists

local player, history, row = KEYS[1], KEYS[2], ARGV[1]
local left = redis.call('PTTL', player)
if left == -2 then
  return 0
end

local function read(text)
  local ended_at, code = string.match(text, '^(%d+) (%w+)')
  return tonumber(ended_at), code
end

-- The first row that is older, if any; or true if the game is there already.
local function find_place(ended_at, code)
  for first = 0, redis.call('LLEN', history) - 1, 50 do
    for _, other in ipairs(redis.call('LRANGE', history, first, first + 49)) do
      local other_ended_at, other_code = read(other)
      if other_code == code then
        return true
      elseif other_ended_at < ended_at then
        return other
      end
    end
  end
end

local older = find_place(read(row))
if older == true then
  return 1
elseif older then
  redis.call('LINSERT', history, 'BEFORE', older, row)
else
  redis.call('RPUSH', history, row)
end
local code = select(2, read(row))
redis.call('ZREM', KEYS[3], code)

redis.call('HINCRBY', player, 'played', 1)
redis.call('HINCRBY', player, 'solved', ARGV[4])
if ARGV[5] ~= '' then
  local best = redis.call('HGET', player, 'b:' .. ARGV[5])
  if not best or tonumber(ARGV[6]) < tonumber(string.match(best, '^%d+')) then
    redis.call('HSET', player, 'b:' .. ARGV[5], ARGV[6] .. ' ' .. code)
  end
end

-- A row stays for as long as its result may, so that the name there can be found and erased.
while redis.call('LLEN', history) > tonumber(ARGV[2]) and read(redis.call('LINDEX', history, -1)) < now - ARGV[3] do
  redis.call('RPOP', history)
end
if left > 0 then
  redis.call('PEXPIRE', history, string.format('%d', left))
end
return 1
