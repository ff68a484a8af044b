-- Let an attempt start, unless its round has closed. The seed then stays secret until the attempt is over.
-- KEYS    the round's state, who is running, its board
-- ARGV    the player, the longest that an attempt can take
-- RESULT  now, or nil if the round has closed or the player has played

local state = redis.call('HMGET', KEYS[1], 'closes_at', 'revealed_at')
if state[2] ~= '0' or now >= tonumber(state[1]) or redis.call('ZSCORE', KEYS[3], ARGV[1]) then
  return nil
end
redis.call('ZADD', KEYS[2], now + ARGV[2], ARGV[1])
redis.call('PEXPIRE', KEYS[2], string.format('%d', redis.call('PTTL', KEYS[1])))
return now
