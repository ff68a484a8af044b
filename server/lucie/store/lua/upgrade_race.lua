-- Save a race in format 2, unless it has changed since it was read. Its expiry stays.
-- KEYS    the race
-- ARGV    the version read, the race, when it starts ('' for a lobby)
-- RESULT  1 if it was saved

local key = KEYS[1]
if redis.call('HGET', key, 'version') ~= ARGV[1] then
  return 0
end
redis.call('HDEL', key, 'race')
redis.call('HSET', key, 'json', ARGV[2], 'version', ARGV[1] + 1)
if ARGV[3] ~= '' then
  redis.call('HSET', key, 'starts_at', ARGV[3])
end
-- An old node that has lost its lease may still have connections. Without their gates they cannot move.
for _, field in ipairs(redis.call('HKEYS', key)) do
  if string.sub(field, 1, 2) == 'g:' then
    redis.call('HDEL', key, field)
  end
end
return 1
