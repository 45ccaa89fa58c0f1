-- Keep a platform's note about a student, listed so that it goes when they or their thread do.
local note, about, everyone, erased = unpack(KEYS)
local value, seconds, student, thread, now = unpack(ARGV)

if redis.call('EXISTS', erased) == 1 then return end
if seconds == '' then redis.call('SET', note, value) else redis.call('SET', note, value, 'EX', seconds) end
redis.call('ZREMRANGEBYSCORE', about, '-inf', now - 3600) -- an hour allows for clocks that differ
redis.call('ZADD', about, seconds == '' and '+inf' or now + seconds, thread .. ' ' .. note)
redis.call('ZADD', everyone, now, student)
