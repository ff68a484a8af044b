-- Renew a node's lease and forget those that have lapsed. Marks a new store with the format version.
-- A lease is given only if the store is wholly in the node's format.
-- KEYS    the format, the format that an unfinished upgrade has reached, the nodes
-- ARGV    the format version, the node ('' to renew none), the lease in ms
-- RESULT  {now, the store's format version, the version that all its data has reached, the live nodes}

local known, node = tonumber(ARGV[1]), ARGV[2]
local format = tonumber(redis.call('GET', KEYS[1]) or known)
local reached = math.min(format, tonumber(redis.call('GET', KEYS[2]) or format))

if format == known and reached == known then
  -- A removal comes first on purpose: leases are then renewed even when Redis is out of memory.
  redis.call('ZREMRANGEBYSCORE', KEYS[3], '-inf', now)
  redis.call('SETNX', KEYS[1], format)
  if node ~= '' then
    redis.call('ZADD', KEYS[3], now + ARGV[3], node)
  end
elseif node ~= '' then
  -- An older backup was restored under this node. The upgrade must not wait for its lease.
  redis.call('ZREM', KEYS[3], node)
end
return {now, format, reached, redis.call('ZRANGEBYSCORE', KEYS[3], string.format('(%d', now), '+inf')}
