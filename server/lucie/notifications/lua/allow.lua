-- Allow a thing, unless too many of its kind have been allowed lately. Asking again for one gives the same.
-- KEYS    a sorted set: the things that were allowed, by when
-- ARGV    the thing, how many, in how long
-- RESULT  when it was allowed, or nil

redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', string.format('%d', now - ARGV[3]))
if redis.call('ZCARD', KEYS[1]) < tonumber(ARGV[2]) and redis.call('ZADD', KEYS[1], 'NX', now, ARGV[1]) == 1 then
  redis.call('PEXPIRE', KEYS[1], ARGV[3])
end
return tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]))
