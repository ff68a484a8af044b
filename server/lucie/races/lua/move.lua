-- Store a batch of moves that a node has checked, each only if its connection, seq and time are right.
-- KEYS    for each move: its race, its player's log
-- ARGV    a JSON list with, for each move: [player, connection, seq, move, the player's start, the seq of
--         their last card home that took time or -1, whether the run ends,
--         the standing as JSON without its two times]; how long a log outlives its race's deadline
-- RESULT  a JSON list with, for each move: [verdict, time_ms, moved_ms, rev]. rev is 0 if the move was
--         published. The verdicts are those of `Verdict` in moves.py.

local function elapsed_of(entry)
  return tonumber(string.match(entry, '^%d+'))
end

local function times_of(log, seq, elapsed, last_home)
  local time_ms = 0
  if last_home == seq then
    time_ms = elapsed
  elseif last_home >= 0 then
    time_ms = elapsed_of(redis.call('LINDEX', log, last_home))
  end
  return string.format('%d,%d,', time_ms, elapsed)
end

-- A move that cannot be added may be in the log already.
local function look_up(log, moves, seq, move, last_home, refusal)
  if seq >= moves then
    return refusal
  end
  local entry = redis.call('LINDEX', log, seq)
  if redis.call('LLEN', log) ~= moves or string.match(entry, ' (.*)') ~= move then
    return '["out_of_step"]'
  end
  return '["stored",' .. times_of(log, seq, elapsed_of(entry), last_home) .. '0]'
end

local function store(race, log, player, connection, seq, move, start, last_home, ends_run, standing)
  local state = redis.call('HMGET', race, 'g:' .. player, 'ends_at', 'shared', 'rev', 'clock', 's:' .. player)
  if state[1] ~= connection then
    return '["shut_out"]'
  end

  -- The standing says how many moves there are. After a crash the log may have more: see race/repeats.py.
  local moves = state[6] and tonumber(string.match(state[6], '^%[%d+,%d+,(%d+)')) or 0
  local now = math.max(now, tonumber(state[5]) or 0)
  local elapsed = now - start
  if elapsed < 0 or now >= tonumber(state[2] or 0) then
    return look_up(log, moves, seq, move, last_home, '["out_of_time"]')
  elseif seq ~= moves then
    return look_up(log, moves, seq, move, last_home, '["out_of_step"]')
  end
  if redis.call('RPUSH', log, string.format('%d %s', elapsed, move)) ~= seq + 1 then
    if seq > 0 then
      redis.call('RPOP', log)
      return '["out_of_step"]' -- the player connects again, and that mends the log
    end
    redis.call('LTRIM', log, -1, -1) -- nothing before a first move is true
  end

  local times = times_of(log, seq, elapsed, last_home)
  if seq == 0 then
    redis.call('PEXPIRE', log, state[2] - now + ARGV[2])
  end
  standing = '[' .. times .. standing
  local rev = string.format('%d', state[4] + 1)
  redis.call('HSET', race, 's:' .. player, standing, 'rev', rev)
  if ends_run then
    -- The race may now be over, so a transition that was worked out before this move must not be saved.
    redis.call('HINCRBY', race, 'version', 1)
  end
  if state[3] then
    redis.call(PUBLISH, race, rev .. ' ' .. player .. ' ' .. standing)
    rev = '0'
  end
  return '["stored",' .. times .. rev .. ']'
end

local results = {}
for i, move in ipairs(cjson.decode(ARGV[1])) do
  results[i] = store(KEYS[2 * i - 1], KEYS[2 * i], unpack(move))
end
return '[' .. table.concat(results, ',') .. ']'
