-- Take a player's entry off a round's boards. An empty entry stays, so that it cannot be entered again.
-- KEYS    the round's entries, then each board and its suspects
-- ARGV    the player

if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then
  redis.call('HSET', KEYS[1], ARGV[1], '')
  for i = 2, #KEYS do
    redis.call('ZREM', KEYS[i], ARGV[1])
  end
end
