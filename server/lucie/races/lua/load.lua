-- Read a race and the time in one step. A new phase is noted before anyone sees it, so that it stands
-- even if Redis's clock then steps back.
-- KEYS    the race, its result
-- RESULT  {now, the race's fields and values, the result's summary or nil}

local instants = redis.call('HMGET', KEYS[1], 'clock', 'starts_at', 'ends_at')
for i = 2, 3 do
  local turn = tonumber(instants[i])
  if turn and turn <= now and turn > (tonumber(instants[1]) or 0) then
    redis.pcall('HSET', KEYS[1], 'clock', instants[i]) -- a full Redis may refuse, and is still read
  end
end
return {now, redis.call('HGETALL', KEYS[1]), redis.call('LINDEX', KEYS[2], 0)}
