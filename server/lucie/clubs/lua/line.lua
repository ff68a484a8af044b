-- Take one member's lines off a game's sheet, and put at most one back.
-- KEYS    the club's sheets
-- ARGV    the game's id, a JSON list of the member's players, the new line or '', how long to keep the key

for _, player in ipairs(cjson.decode(ARGV[2])) do
  redis.call('ZREMRANGEBYLEX', KEYS[1], '[' .. ARGV[1] .. ' ' .. player .. ' ', '(' .. ARGV[1] .. ' ' .. player .. '!')
end
if ARGV[3] ~= '' then
  redis.call('ZADD', KEYS[1], 0, ARGV[1] .. ' ' .. ARGV[3])
  redis.call('PEXPIRE', KEYS[1], ARGV[4])
end
