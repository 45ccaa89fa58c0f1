-- Drop the head of an outbox if it is still the item that was sent. Returns the next, if any.
local outbox, unsent = unpack(KEYS)
local thread, item = unpack(ARGV)

if redis.call('LINDEX', outbox, 0) == item then redis.call('LPOP', outbox) end
local following = redis.call('LINDEX', outbox, 0)
if not following then redis.call('SREM', unsent, thread) end
return following
