-- Store a player's round, unless its code is taken.
-- KEYS    the round's deal, its state
-- ARGV    the round as JSON, when it closes, how long to keep it
-- RESULT  1 if this round has the code

if redis.call('SETNX', KEYS[1], ARGV[1]) == 1 then
  redis.call('HSET', KEYS[2], 'closes_at', ARGV[2])
  redis.call('PEXPIRE', KEYS[1], ARGV[3])
  redis.call('PEXPIRE', KEYS[2], ARGV[3])
end
return redis.call('GET', KEYS[1]) == ARGV[1] and 1 or 0
