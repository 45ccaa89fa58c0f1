-- Try a set-up code. `call` is unique, so that a call which Redis runs twice gets one answer.
local code = unpack(KEYS)
local digest, person, call, most_each, most_in_all = unpack(ARGV)

if redis.call('HGET', code, 'used-by') == call then return 'accepted' end
local right = redis.call('HGET', code, 'digest')
if not right then return 'wrong' end

local function tries(whose) return tonumber(redis.call('HGET', code, 'tries:' .. whose) or 0) end
if tries(person) >= tonumber(most_each) or tries('all') >= tonumber(most_in_all) then return 'too-many' end

if digest == right then
  redis.call('HSET', code, 'used-by', call)
  redis.call('HDEL', code, 'digest')
  return 'accepted'
end
redis.call('HINCRBY', code, 'tries:' .. person, 1)
redis.call('HINCRBY', code, 'tries:all', 1)
return 'wrong'
