-- Read all that a turn needs. Count the attempt now, in case it kills its worker.
local inbox, attempts, thread, standings = unpack(KEYS)

local events = redis.call('LRANGE', inbox, 0, ARGV[1] - 1)
if #events == 0 then return {} end
return {
  redis.call('INCR', attempts),
  events,
  redis.call('GET', thread) or '',
  redis.call('HGETALL', standings),
}
