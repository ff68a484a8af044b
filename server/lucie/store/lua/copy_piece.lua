-- Read a piece of a large hash or set. As a script, it answers in the same shape for each type.
-- KEYS    the key
-- ARGV    HSCAN, SSCAN or ZSCAN; the cursor; about how many members
-- RESULT  {the next cursor, the members as a flat list}

return redis.call(ARGV[1], KEYS[1], ARGV[2], 'COUNT', ARGV[3])
