-- Store a build of the client.
-- KEYS    the build
-- ARGV    how long to keep it; then each file's name and text

redis.call('HSET', KEYS[1], unpack(ARGV, 2, #ARGV - 2))
redis.call('PEXPIRE', KEYS[1], ARGV[1])
