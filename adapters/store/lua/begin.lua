-- Read all that a turn needs. Count the attempt now, in case it kills its worker.
local inbox, attempts, takeovers, thread, standings, state, usage, tokens = unpack(KEYS)
local most_events, minute, day = unpack(ARGV)

local events = redis.call('LRANGE', inbox, 0, most_events - 1)
if #events == 0 then return {} end

local function used(what, period)
  if redis.call('HGET', usage, what .. '-in') ~= period then return 0 end
  return redis.call('HGET', usage, what)
end

return {
  redis.call('INCR', attempts),
  events,
  redis.call('LINDEX', takeovers, -1) or '',
  redis.call('GET', thread) or '',
  redis.call('HGETALL', standings),
  redis.call('HGET', state, 'key-version') or '',
  redis.call('HGET', state, 'closed-until') or 0,
  used('messages', minute),
  used('model-turns', day),
  redis.call('GET', tokens) or 0,
}
