-- Fix a thread's address and list it, or return the address that it already has.
local address, erased, courses, everyone, students, threads, own_threads, seen = unpack(KEYS)
local record, course, student, thread, now = unpack(ARGV)

local earlier = redis.call('GET', address)
if earlier then return earlier end
-- A platform that repeats an old message must not bring back a forgotten student.
if seen and redis.call('EXISTS', seen) == 1 then return record end

redis.call('SET', address, record)
redis.call('DEL', erased)
redis.call('SADD', courses, course)
redis.call('ZADD', everyone, now, student)
redis.call('SADD', students, student)
redis.call('ZADD', threads, now, thread)
redis.call('SADD', own_threads, thread)
return record
