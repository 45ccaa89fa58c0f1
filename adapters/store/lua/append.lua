-- Add an event to a thread's inbox, unless it has been seen.
local seen, inbox, waiting = unpack(KEYS)
local thread, event, seen_seconds, now = unpack(ARGV)

if not redis.call('SET', seen, '', 'NX', 'EX', seen_seconds) then return 0 end
redis.call('RPUSH', inbox, event)
if now ~= '' then redis.call('ZADD', waiting, 'NX', now, thread) end
return 1
