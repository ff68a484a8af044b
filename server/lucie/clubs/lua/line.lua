-- Replace a player's line on a game's sheet.
-- KEYS    the club's sheets
-- ARGV    the game's id, the player, the new line or '', how long to keep the key

local start = ARGV[1] .. ' ' .. ARGV[2]
redis.call('ZREMRANGEBYLEX', KEYS[1], '[' .. start .. ' ', '(' .. start .. '!')
if ARGV[3] ~= '' then
  redis.call('ZADD', KEYS[1], 0, ARGV[1] .. ' ' .. ARGV[3])
  redis.call('PEXPIRE', KEYS[1], ARGV[4])
end
