-- Add a club to a player's own list, unless that is full.
-- KEYS    the player
-- ARGV    the club's key, how many clubs a player may be in
-- RESULT  'joined', 'full', or 'gone' if the player has been deleted

local player, membership = KEYS[1], 'm:' .. ARGV[1]
if redis.call('EXISTS', player) == 0 then
  return 'gone'
elseif redis.call('HEXISTS', player, membership) == 1 then
  return 'joined'
end

local clubs = 0
for _, field in ipairs(redis.call('HKEYS', player)) do
  if string.sub(field, 1, 2) == 'm:' then
    clubs = clubs + 1
  end
end
if clubs >= tonumber(ARGV[2]) then
  return 'full'
end
redis.call('HSET', player, membership, string.format('%d', now))
return 'joined'
