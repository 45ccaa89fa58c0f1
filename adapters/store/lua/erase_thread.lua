-- Delete a thread, unless it was active after `before`. With a student's last thread in a
-- course goes all else that the course holds on them.
local threads, erased, notes_about, students, own_threads, dissents, standings, usage = unpack(KEYS, 1, 8)
local thread, digest, student, before, erased_seconds, interruptions = unpack(ARGV)

if before ~= '' and tonumber(redis.call('ZSCORE', threads, thread) or 0) > tonumber(before) then return 0 end

for _, scored in ipairs({ threads, unpack(KEYS, 9, 11) }) do redis.call('ZREM', scored, thread) end
for _, set in ipairs({ own_threads, unpack(KEYS, 12, 13) }) do redis.call('SREM', set, thread) end
redis.call('DEL', unpack(KEYS, 14))
for _, listed in ipairs(redis.call('ZRANGE', notes_about, 0, -1)) do
  if listed:sub(1, #digest) == digest then
    redis.call('DEL', listed:sub(#digest + 2))
    redis.call('ZREM', notes_about, listed)
  end
end
redis.call('SET', erased, '', 'EX', erased_seconds)
redis.call('PUBLISH', interruptions, thread)

if redis.call('EXISTS', own_threads) == 0 then
  for _, dissenters in ipairs(redis.call('SMEMBERS', dissents)) do redis.call('HDEL', dissenters, student) end
  redis.call('DEL', dissents, standings, usage)
  redis.call('SREM', students, student)
end
return 1
