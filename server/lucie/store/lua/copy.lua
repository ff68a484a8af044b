-- Read keys of any type at one instant, for a backup. It stops after the first large hash or set, and
-- leaves that to scan.lua. A list is always read whole, since its items may shift between pieces.
-- KEYS    the keys
-- ARGV    how many members a key may have and not be large
-- RESULT  for each key {its type, when it expires (0 for never), its contents as a flat list, 1 if it is
--         large}; the type of a missing key is 'none'

local COUNT = {hash = 'HLEN', set = 'SCARD', zset = 'ZCARD'}

local function contents(key, kind)
  if kind == 'string' then
    return {redis.call('GET', key)}
  elseif kind == 'hash' then
    return redis.call('HGETALL', key)
  elseif kind == 'list' then
    return redis.call('LRANGE', key, 0, -1)
  elseif kind == 'set' then
    return redis.call('SMEMBERS', key)
  elseif kind == 'zset' then
    return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
  end
  return {}
end

local copies = {}
for i, key in ipairs(KEYS) do
  local kind, left = redis.call('TYPE', key).ok, redis.call('PTTL', key)
  local expires_at = left >= 0 and now + left or 0
  if COUNT[kind] and redis.call(COUNT[kind], key) > tonumber(ARGV[1]) then
    copies[i] = {kind, expires_at, {}, 1}
    break
  end
  copies[i] = {kind, expires_at, contents(key, kind), 0}
end
return copies
