-- Count a student against the key. The one who makes enough is stored with their note's id.
local dissenters, dissents, card = unpack(KEYS)
local student, note, enough = unpack(ARGV)

if redis.call('EXISTS', card) == 0 then return 0 end -- forgotten since the note was read
local makes_enough = redis.call('HLEN', dissenters) + 1 == tonumber(enough)
redis.call('HSETNX', dissenters, student, makes_enough and note or '')
redis.call('SADD', dissents, dissenters)
return redis.call('HGET', dissenters, student) == note and 1 or 0
