-- Add an event to a thread's inbox. Returns 1, or 0 if it is not wanted, or -1 if there is no room.
local seen, address, inbox, takeovers, attempts, waiting, threads = unpack(KEYS)
local thread, event, seen_seconds, now, is_shared, room, interruptions = unpack(ARGV)

if not redis.call('SET', seen, '', 'NX', 'EX', seen_seconds) then return 0 end
if redis.call('EXISTS', address) == 0 then return 0 end -- forgotten a moment ago
if redis.call('LLEN', inbox) >= tonumber(room) then return -1 end

redis.call('RPUSH', inbox, event)
redis.call('ZADD', threads, now, thread)
if is_shared == '1' then redis.call('ZADD', waiting, 'NX', now, thread) end
if interruptions ~= '' then
  redis.call('RPUSH', takeovers, event)
  redis.call('DEL', attempts) -- the turn that this stops has not failed
  redis.call('PUBLISH', interruptions, thread)
end
return 1
