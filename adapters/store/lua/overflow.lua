-- Tell a student that their inbox is full, unless they have just been told.
local overflowed, inbox, outbox, unsent = unpack(KEYS)
local thread, notice, seconds, bell = unpack(ARGV)

if redis.call('EXISTS', inbox) == 1 and redis.call('SET', overflowed, '', 'NX', 'EX', seconds) then
  redis.call('RPUSH', outbox, notice)
  redis.call('SADD', unsent, thread)
  redis.call('PUBLISH', bell, thread)
end
