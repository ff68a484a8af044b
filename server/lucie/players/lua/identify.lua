-- Check a token, and keep its player for longer.
-- KEYS    the player, and the keys that last as long
-- ARGV    the digest of the token, how long an idle player is kept
-- RESULT  the player's name, nil for a wrong token, or 0 if they are barred

local field = 'token:' .. ARGV[1]
local player = redis.call('HMGET', KEYS[1], 'secret', 'name', 'barred', field)
if player[1] ~= ARGV[1] and not (player[1] and player[4]) then
  return nil
elseif player[3] then
  return 0
end
if player[4] and tonumber(string.match(player[4], '^%d+')) < now - 86400000 then
  redis.pcall('HSET', KEYS[1], field, string.format('%d ', now)) -- a full store may refuse this
end
local left = redis.call('PTTL', KEYS[1])
if left > 0 and left < ARGV[2] - 3600000 then -- at most one write in an hour
  for _, key in ipairs(KEYS) do
    redis.call('PEXPIRE', key, ARGV[2])
  end
end
return player[2]
