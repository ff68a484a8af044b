-- Claim jobs that are due, by putting them off. The latest come first, so that a backlog delays no player.
-- KEYS    the deadlines
-- ARGV    how many, for how long
-- RESULT  {their codes, when they are due again}

local again = now + ARGV[2]
local codes = redis.call('ZREVRANGEBYSCORE', KEYS[1], now, '-inf', 'LIMIT', 0, ARGV[1])
for _, code in ipairs(codes) do
  -- A removal comes first on purpose: results, which free memory, are then made even when Redis is full.
  redis.call('ZREM', KEYS[1], code)
  redis.call('ZADD', KEYS[1], again, code)
end
return {codes, again}
