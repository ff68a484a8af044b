-- Store a round, unless another has its id.
-- KEYS    the round's deal, its state
-- ARGV    the round as JSON, when it closes, when its seed is shown or 0, how long to keep it (0 for ever)
-- RESULT  1 if this round has the id

if redis.call('SETNX', KEYS[1], ARGV[1]) == 1 then
  redis.call('HSET', KEYS[2], 'closes_at', ARGV[2], 'revealed_at', ARGV[3])
  if tonumber(ARGV[4]) > 0 then
    redis.call('PEXPIRE', KEYS[1], ARGV[4])
    redis.call('PEXPIRE', KEYS[2], ARGV[4])
  end
end
return redis.call('GET', KEYS[1]) == ARGV[1] and 1 or 0
