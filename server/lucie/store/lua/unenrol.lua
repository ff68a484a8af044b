-- Delete a player.
-- KEYS    the player, then their other keys
-- RESULT  the player's fields and values as they last stood

local fields = redis.call('HGETALL', KEYS[1])
redis.call('DEL', unpack(KEYS))
return fields
