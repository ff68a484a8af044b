-- Note that a migration is done, unless another node has. The last one ends the upgrade.
-- KEYS    the format, the format that the upgrade has reached
-- ARGV    the migration's number

local number = tonumber(ARGV[1])
if tonumber(redis.call('GET', KEYS[2])) ~= number - 1 then
  return
end
if tonumber(redis.call('GET', KEYS[1])) == number then
  redis.call('DEL', KEYS[2])
else
  redis.call('SET', KEYS[2], number)
end
