-- Fix a thread's address and list it, or return the address that it already has.
local address, erased, courses, everyone, students, threads, own_threads = unpack(KEYS)
local record, course, student, thread, now = unpack(ARGV)

local earlier = redis.call('SET', address, record, 'NX', 'GET')
if earlier then return earlier end
redis.call('DEL', erased)
redis.call('SADD', courses, course)
redis.call('ZADD', everyone, now, student)
redis.call('SADD', students, student)
redis.call('ZADD', threads, now, thread)
redis.call('SADD', own_threads, thread)
return record
