-- Read one piece of a large hash or set. As a script, it gives the same plain answer on every client.
-- KEYS    the key
-- ARGV    HSCAN, SSCAN or ZSCAN; the cursor; about how many members to look at; a pattern for them
-- RESULT  {the next cursor, the members and their values}

return redis.call(ARGV[1], KEYS[1], ARGV[2], 'COUNT', ARGV[3], 'MATCH', ARGV[4])
