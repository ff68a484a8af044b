-- Note in a player's hash that they may be in a club, unless they are in too many.
-- KEYS    the player
-- ARGV    the club's id, how many clubs a player may be in
-- RESULT  'noted', 'full', or 'gone' if the player has been deleted

if redis.call('EXISTS', KEYS[1]) == 0 then
  return 'gone'
end
local others = 0
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
  if string.sub(field, 1, 5) == 'club:' and field ~= 'club:' .. ARGV[1] then
    others = others + 1
  end
end
if others >= tonumber(ARGV[2]) then
  return 'full'
end
redis.call('HSET', KEYS[1], 'club:' .. ARGV[1], 1)
return 'noted'
