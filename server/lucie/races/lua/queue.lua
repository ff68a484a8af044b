-- Take a place in the quick race that is filling, or open the one that is offered.
-- KEYS    the queue
-- ARGV    the code of a new race or '', how long it takes newcomers, how many it takes, a random ticket
-- RESULT  the code to join, or nil if none is open and none was offered. A ticket gets one place

local queue, ticket = KEYS[1], 't:' .. ARGV[4]
local given = redis.call('HGET', queue, ticket)
if given then
  return string.match(given, '^%S+')
end

local open = redis.call('HMGET', queue, 'code', 'until', 'taken')
if open[1] and now < tonumber(open[2]) and tonumber(open[3]) < tonumber(ARGV[3]) then
  redis.call('HSET', queue, 'taken', open[3] + 1, ticket, open[1] .. ' ' .. open[2])
  return open[1]
end
if ARGV[1] == '' then
  return nil
end

local closes = string.format('%d', now + ARGV[2])
redis.call('HSET', queue, 'code', ARGV[1], 'until', closes, 'taken', 1, ticket, ARGV[1] .. ' ' .. closes)
redis.call('PEXPIRE', queue, ARGV[2])
-- A busy queue never expires, so the tickets for races that have closed are dropped here.
local fields = redis.call('HGETALL', queue)
for i = 1, #fields, 2 do
  local closed = tonumber(string.match(fields[i + 1], ' (%d+)$'))
  if closed and closed <= now then
    redis.call('HDEL', queue, fields[i])
  end
end
return ARGV[1]
