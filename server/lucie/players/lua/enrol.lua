-- Store a new player.
-- KEYS    the player
-- ARGV    the name, the digest of the token, how long an idle player is kept, 1 if the name is made up

redis.call('HSET', KEYS[1], 'name', ARGV[1], 'secret', ARGV[2])
if tonumber(ARGV[4]) == 1 then
  redis.call('HSET', KEYS[1], 'made_up', 1)
end
redis.call('PEXPIRE', KEYS[1], ARGV[3])
