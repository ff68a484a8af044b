-- Save a club's state unless it has changed since it was read, and tell the pages that show the club.
-- KEYS    the club's name, its members, its state
-- ARGV    the state as it was read ('' for none), the new one, how long a club without members is kept
-- RESULT  1 if it is saved

local stored = redis.call('GET', KEYS[3]) or ''
if stored ~= ARGV[1] then
  return stored == ARGV[2] and 1 or 0
end
redis.call('SET', KEYS[3], ARGV[2])
if redis.call('EXISTS', KEYS[2]) == 0 then
  redis.call('PEXPIRE', KEYS[3], ARGV[3])
end
redis.call(PUBLISH, KEYS[1], 'changed')
return 1
