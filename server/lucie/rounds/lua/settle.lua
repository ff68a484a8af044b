-- Read a round. Its seed is revealed, for good, if it has closed and no attempt is running.
-- KEYS    the round's deal, its state, who is running, its board, its suspects
-- ARGV    1 to close it now, a player whose attempt has ended or '', 1 to end that attempt only if it is
--         overdue, how long a round stays once it is revealed, and how long a site's does
-- RESULT  {now, the round as JSON, when it closes, when it is revealed or 0, how many are running, some who
--         are overdue, 1 if this call revealed it}, or nil if there is no such round

local deal, state, running, ended = redis.call('GET', KEYS[1]), KEYS[2], KEYS[3], ARGV[2]
local instants = redis.call('HMGET', state, 'closes_at', 'revealed_at')
local closes_at, revealed_at = tonumber(instants[1]), tonumber(instants[2])
if not deal or not closes_at then
  return nil
end
local round = cjson.decode(deal)
local keep = tonumber(round.site and ARGV[5] or ARGV[4])
if revealed_at > 0 and now >= revealed_at + keep and not round.for_ever then
  return nil
end

if tonumber(ARGV[1]) == 1 and now < closes_at and revealed_at == 0 then
  closes_at = now
  redis.call('HSET', state, 'closes_at', string.format('%d', now))
end
local due = ended ~= '' and tonumber(redis.call('ZSCORE', running, ended))
if due and (tonumber(ARGV[3]) == 0 or due <= now) then
  redis.call('ZREM', running, ended)
end

local reveals = revealed_at == 0 and now >= closes_at and redis.call('EXISTS', running) == 0
if reveals then
  revealed_at = now
  redis.call('HSET', state, 'revealed_at', string.format('%d', now))
  for _, key in ipairs(KEYS) do
    redis.call('PEXPIRE', key, string.format('%d', keep))
  end
end
local overdue = redis.call('ZRANGEBYSCORE', running, '-inf', now, 'LIMIT', 0, 20)
return {now, deal, closes_at, revealed_at, redis.call('ZCARD', running), overdue, reveals and 1 or 0}
