-- Keep one of a player's several things of a kind. Past their limit, the one that was used least lately goes.
-- KEYS    the player
-- ARGV    the kind, the thing's name, its value, how many of the kind are kept
-- RESULT  1, unless the player is gone

if redis.call('HEXISTS', KEYS[1], 'secret') == 0 then
  return 0
end
local prefix, own = ARGV[1] .. ':', ARGV[1] .. ':' .. ARGV[2]
redis.call('HSET', KEYS[1], own, string.format('%d %s', now, ARGV[3]))
local fields, others, oldest, oldest_at = redis.call('HGETALL', KEYS[1]), 0, nil, math.huge
for i = 1, #fields, 2 do
  if string.sub(fields[i], 1, #prefix) == prefix and fields[i] ~= own then
    local at = tonumber(string.match(fields[i + 1], '^%d+'))
    others = others + 1
    if at < oldest_at then
      oldest, oldest_at = fields[i], at
    end
  end
end
if others >= tonumber(ARGV[4]) then
  redis.call('HDEL', KEYS[1], oldest)
end
return 1
