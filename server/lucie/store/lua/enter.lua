-- Put a player's entry on a round's boards. The first entry stands, and so does its removal.
-- KEYS    the round's entries, then each board and its suspects
-- ARGV    the player, the entry as JSON ('' to use the stored one)

if ARGV[2] ~= '' and redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2]) == 0 then
  return -- a repeat must not reach the clubs that its player has joined since
end
local stored = redis.call('HGET', KEYS[1], ARGV[1])
if not stored or stored == '' then
  return
end

-- Lower is better: the cards that are not home, then the time, which is under 10,000,000 ms.
local entry = cjson.decode(stored)
local score = (52 - entry[3]) * 10000000 + entry[4]
for i = 2, #KEYS, 2 do
  redis.call('ZADD', KEYS[i], score, ARGV[1])
  if entry[9] == true then
    redis.call('ZADD', KEYS[i + 1], score, ARGV[1])
  end
end
