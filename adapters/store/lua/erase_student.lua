-- Delete what is left of a student, unless they have a thread or were active after `before`.
local everyone, notes_about = unpack(KEYS, 1, 2)
local student, before = unpack(ARGV)

if before ~= '' and tonumber(redis.call('ZSCORE', everyone, student) or 0) > tonumber(before) then return 0 end
if #KEYS > 2 and redis.call('EXISTS', unpack(KEYS, 3)) > 0 then return 0 end

for _, listed in ipairs(redis.call('ZRANGE', notes_about, 0, -1)) do
  redis.call('DEL', listed:match('^%S+ (.*)'))
end
redis.call('DEL', notes_about)
redis.call('ZREM', everyone, student)
return 1
