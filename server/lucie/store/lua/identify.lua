-- Check a token, and keep its player for longer.
-- KEYS    the player, their history
-- ARGV    the digest of the token, how long an idle player is kept
-- RESULT  the player's name, nil for a wrong token, or 0 if they are barred

local player = redis.call('HMGET', KEYS[1], 'secret', 'name', 'barred')
if player[1] ~= ARGV[1] then
  return nil
elseif player[3] then
  return 0
end
if redis.call('PTTL', KEYS[1]) > 0 then
  redis.call('PEXPIRE', KEYS[1], ARGV[2])
  redis.call('PEXPIRE', KEYS[2], ARGV[2])
end
return player[2]
