-- End a claim on a job, unless its deadline has been set again since.
-- KEYS    the deadlines
-- ARGV    the code, the instant of the claim's end, the next deadline (0 for none)
-- RESULT  1 if the claim still stood

if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) == tonumber(ARGV[2]) then
  redis.call('ZREM', KEYS[1], ARGV[1])
  if tonumber(ARGV[3]) > 0 then
    redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
  end
  return 1
end
return 0
