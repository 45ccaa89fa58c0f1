-- Drop the notes that staff have been shown, and rank the thread by those that are left.
local mirror, unmirrored = unpack(KEYS)
local thread = ARGV[1]

for at = 2, #ARGV do redis.call('LREM', mirror, 1, ARGV[at]) end
redis.call('ZREM', unmirrored, thread)
for _, note in ipairs(redis.call('LRANGE', mirror, 0, -1)) do
  redis.call('ZADD', unmirrored, 'LT', note:match('^%S+'), thread)
end
