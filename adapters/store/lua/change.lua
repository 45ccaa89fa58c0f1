-- Replace a course's changes, unless someone else has since they were read. Returns 1 or 0.
local state, changes, entries, revisions, courses = unpack(KEYS)
local course, read, version, record, revision, most_revisions = unpack(ARGV)

local found = redis.call('HGET', state, 'key-version') or ''
if found ~= read then return found == version and 1 or 0 end

redis.call('SET', changes, record)
redis.call('DEL', entries) -- the record holds them now
redis.call('HSET', state, 'key-version', version)
redis.call('SADD', courses, course)
if revision ~= '' then
  redis.call('LPUSH', revisions, revision)
  redis.call('LTRIM', revisions, 0, most_revisions - 1)
end
return 1
