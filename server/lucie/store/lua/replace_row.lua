-- Put a changed row in the place of the old one in a player's history.
-- KEYS    the history
-- ARGV    the old row, the new one

if redis.call('LINSERT', KEYS[1], 'BEFORE', ARGV[1], ARGV[2]) > 0 then
  redis.call('LREM', KEYS[1], 1, ARGV[1])
end
