-- Note a game until some instant, and forget the games whose instants have passed.
-- KEYS    a sorted set of games
-- ARGV    the game, the instant

redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
local last = redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2]
if last then
  redis.call('PEXPIRE', KEYS[1], string.format('%d', tonumber(last) - now))
end
