-- Set how long a result stays.
-- KEYS    the race, its result
-- ARGV    when they expire (0 for never)

if redis.call('EXISTS', KEYS[2]) == 1 then
  for i = 1, 2 do
    if tonumber(ARGV[1]) == 0 then
      redis.call('PERSIST', KEYS[i])
    else
      redis.call('PEXPIRE', KEYS[i], string.format('%d', ARGV[1] - now))
    end
  end
end
