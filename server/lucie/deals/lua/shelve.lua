-- Add a batch of seeds to the stock where there is room. A repeat adds none, as one may have been dealt since.
-- KEYS    the shelves of one rule set, then the batch's marker
-- ARGV    the size of a shelf; then for each seed, the number of its shelf and the seed
-- RESULT  the count on each shelf

if #ARGV > 3 and redis.call('SET', KEYS[#KEYS], 1, 'NX', 'PX', 30000) then
  for i = 2, #ARGV - 2, 2 do
    local shelf = KEYS[tonumber(ARGV[i])]
    if redis.call('SCARD', shelf) < tonumber(ARGV[1]) then
      redis.call('SADD', shelf, ARGV[i + 1])
    end
  end
end

local counts = {}
for i = 1, #KEYS - 1 do
  counts[i] = redis.call('SCARD', KEYS[i])
end
return counts
