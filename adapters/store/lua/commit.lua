-- Record a turn, unless another worker already has. Returns the events left, or -1 if refused.
-- A script is not rolled back, so every check comes before the first write.
local inbox, attempts, waiting, record, standings, audit, dead, outbox, unsent = unpack(KEYS)
local thread, head, taken, now, bell = unpack(ARGV, 1, 5)

if redis.call('LINDEX', inbox, 0) ~= head then return -1 end

-- The other arguments come in groups, each a count and then that many values.
local at = 6
local function write(command, key)
  local count = tonumber(ARGV[at])
  if count > 0 then redis.call(command, key, unpack(ARGV, at + 1, at + count)) end
  at = at + count + 1
  return count > 0
end

write('SET', record)
write('HSET', standings)
write('RPUSH', audit)
write('RPUSH', dead)
if write('RPUSH', outbox) then
  redis.call('SADD', unsent, thread)
  redis.call('PUBLISH', bell, thread)
end

redis.call('LTRIM', inbox, taken, -1)
redis.call('DEL', attempts)
local left = redis.call('LLEN', inbox)
if left == 0 then redis.call('ZREM', waiting, thread) else redis.call('ZADD', waiting, 'XX', now, thread) end
return left
