-- Make the player whom a site vouches for, or bring them up to date.
-- KEYS    the player
-- ARGV    the site, the `sub`, the name, its digest, a salt, the digest of the token that is made with that
--         salt, how long an idle player is kept
-- RESULT  {the player's salt, their name}. If the salt is not the one given, nothing has changed.
--         nil while the player is being deleted

local player = KEYS[1]
local salt = redis.call('HGET', player, 'salt')
if salt and redis.call('HEXISTS', player, 'secret') == 0 then
  return nil
elseif salt and salt ~= ARGV[5] then
  return {salt, ''}
end
if not salt then
  redis.call('HSET', player, 'site', ARGV[1], 'sub', ARGV[2], 'salt', ARGV[5])
  redis.call('PEXPIRE', player, ARGV[7])
end
redis.call('HSET', player, 'secret', ARGV[6])
-- A name that the operator has erased stays erased until the site gives another.
if redis.call('HGET', player, 'given') ~= ARGV[4] then
  redis.call('HSET', player, 'name', ARGV[3], 'given', ARGV[4])
end
return {ARGV[5], redis.call('HGET', player, 'name')}
