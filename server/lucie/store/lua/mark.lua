-- Set the format marker, for a restore.
-- KEYS    the format, the nodes
-- ARGV    the marker
-- RESULT  {the former marker or nil, how many nodes have a lease}

local former = redis.call('GET', KEYS[1])
-- A removal comes first on purpose: a restore that has filled Redis can then still end.
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], ARGV[1])
return {former, redis.call('ZCOUNT', KEYS[2], string.format('(%d', now), '+inf')}
