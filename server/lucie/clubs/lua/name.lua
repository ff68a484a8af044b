-- Read a club's name. If the club has no members, keep the name for longer.
-- KEYS    the club's name
-- ARGV    how long a club without members is kept
-- RESULT  the name, or nil

if redis.call('PTTL', KEYS[1]) > 0 then
  redis.call('PEXPIRE', KEYS[1], ARGV[1])
end
return redis.call('GET', KEYS[1])
