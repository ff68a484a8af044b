-- Read a player's round. Its seed opens, for good, if it has closed and no attempt is running.
-- KEYS    the round's deal, its state, who is running, its entries, its board
-- ARGV    1 to close it now, a player whose attempt has ended or '', 1 to end that attempt only if it is
--         overdue, how long to keep the round once its seed has opened, the same for a site's round
-- RESULT  {now, the round as JSON, when it closes, when its seed opened or 0, how many are running, some who
--         are overdue}, or nil if there is no such round

local deal, state, running, ended = redis.call('GET', KEYS[1]), KEYS[2], KEYS[3], ARGV[2]
local instants = redis.call('HMGET', state, 'closes_at', 'opened_at')
local closes_at, opened_at = tonumber(instants[1]), tonumber(instants[2])
local keep = tonumber(deal and cjson.decode(deal).site and ARGV[5] or ARGV[4])
if not deal or not closes_at or (opened_at and now >= opened_at + keep) then
  return nil
end

if tonumber(ARGV[1]) == 1 and now < closes_at and not opened_at then
  closes_at = now
  redis.call('HSET', state, 'closes_at', string.format('%d', now))
end
local due = ended ~= '' and tonumber(redis.call('ZSCORE', running, ended))
if due and (tonumber(ARGV[3]) == 0 or due <= now) then
  redis.call('ZREM', running, ended)
end

local left = ended ~= '' and redis.call('PTTL', state)
if not opened_at and now >= closes_at and redis.call('EXISTS', running) == 0 then
  opened_at, left = now, keep
  redis.call('HSET', state, 'opened_at', string.format('%d', now))
end
if left and left > 0 then -- an entry may have just made the last two keys
  for _, key in ipairs(KEYS) do
    redis.call('PEXPIRE', key, string.format('%d', left))
  end
end
local overdue = redis.call('ZRANGEBYSCORE', running, '-inf', now, 'LIMIT', 0, 20)
return {now, deal, closes_at, opened_at or 0, redis.call('ZCARD', running), overdue}
