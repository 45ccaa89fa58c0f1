-- Record a turn, unless it has been overtaken. Returns the events left, or -1 if refused.
-- A script is not rolled back, so every check comes before the first write.
local inbox, attempts, takeovers, record, audit, dead, outbox, card, mirror = unpack(KEYS, 1, 9)
local standings, usage = unpack(KEYS, 10, 11)
local waiting, with_dead, unsent, needing_staff, unmirrored, tokens, counts = unpack(KEYS, 12)

-- The arguments come in groups, each a count and then that many values.
local at = 1
local function group()
  local first = at + 1
  at = first + ARGV[at]
  return { unpack(ARGV, first, at - 1) }
end

-- Add a group to a key, if it has anything in it. Returns its first value.
local function write(command, key)
  local values = group()
  if #values > 0 then redis.call(command, key, unpack(values)) end
  return values[1]
end

local thread, now, takeover, bell, mirror_bell = unpack(group())
local most_audit, most_dead, most_notes = unpack(group())
local taken = group()

if redis.call('LINDEX', inbox, 0) ~= taken[1] then return -1 end
if (redis.call('LINDEX', takeovers, -1) or '') ~= takeover then return -1 end

write('SET', record)
write('HSET', standings)
if write('RPUSH', audit) then redis.call('LTRIM', audit, '-' .. most_audit, -1) end
if write('RPUSH', dead) then
  redis.call('LTRIM', dead, '-' .. most_dead, -1)
  redis.call('SADD', with_dead, thread)
end
if write('RPUSH', outbox) then
  redis.call('SADD', unsent, thread)
  redis.call('PUBLISH', bell, thread)
end

local has_card, since = write('SET', card), group()[1]
if since then
  redis.call('ZADD', needing_staff, 'NX', since, thread)
elseif has_card then
  redis.call('ZREM', needing_staff, thread)
end

local note = write('RPUSH', mirror)
if note then
  if redis.call('LLEN', mirror) > tonumber(most_notes) then
    local notes = redis.call('LRANGE', mirror, 0, -1)
    local dropped = notes[1]
    for index = #notes - 1, 1, -1 do -- a flagged note's rank is negative
      if notes[index]:sub(1, 1) ~= '-' then dropped = notes[index] end
    end
    redis.call('LREM', mirror, 1, dropped)
  end
  redis.call('ZADD', unmirrored, 'LT', note:match('^%S+'), thread)
  redis.call('PUBLISH', mirror_bell, '')
end

local function use(what, period, amount)
  if redis.call('HGET', usage, what .. '-in') ~= period then
    redis.call('HSET', usage, what .. '-in', period, what, 0)
  end
  redis.call('HINCRBY', usage, what, amount)
end
use('messages', unpack(group()))
use('model-turns', unpack(group()))
if write('INCRBY', tokens) then redis.call('EXPIRE', tokens, 2 * 24 * 3600) end

local totals = group()
for index = 1, #totals, 2 do redis.call('HINCRBY', counts, totals[index], totals[index + 1]) end

for _, event in ipairs(taken) do redis.call('LREM', takeovers, 1, event) end
redis.call('LTRIM', inbox, #taken, -1)
redis.call('DEL', attempts)
local left = redis.call('LLEN', inbox)
if left == 0 then redis.call('ZREM', waiting, thread) else redis.call('ZADD', waiting, 'XX', now, thread) end
return left
