-- For a migration: make some writes at once, if a read gives the expected answer.
-- KEYS    every key that the commands use
-- ARGV    the answer, then the read and each write: how many words it has, and those words
-- RESULT  1 if the writes were made

local at = 2
while at < #ARGV - 1 do
  local answer = redis.call(unpack(ARGV, at + 1, at + ARGV[at]))
  if at == 2 and answer ~= ARGV[1] and answer ~= tonumber(ARGV[1]) then
    return 0
  end
  at = at + ARGV[at] + 1
end
return 1
