-- Put some staged keys of a restore in place. No write needs memory. The old keys were deleted before,
-- so a key that exists without its staged copy is the work of an earlier try.
-- KEYS    for each key: its staged copy, the key
-- ARGV    for each key, when it expires (0 for never)
-- RESULT  1, or 0 if a staged copy is lost

for i = 1, #KEYS / 2 do
  local staged, key, expires_at = KEYS[2 * i - 1], KEYS[2 * i], tonumber(ARGV[i])
  if redis.call('PERSIST', staged) == 1 then
    redis.call('RENAME', staged, key)
    if expires_at > 0 then
      redis.call('PEXPIRE', key, string.format('%d', expires_at - now))
    end
  elseif redis.call('EXISTS', key) == 0 and (expires_at == 0 or expires_at > now) then
    return 0
  end
end
return 1
