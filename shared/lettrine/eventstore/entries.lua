#!lua
-- Changes one entry and some counters, if the log and the entry are as they were read, or else nothing.
-- After the seven arguments named here come, for each counter, its name, its change and its limit if any.
local events, entries, deadlines = unpack(KEYS)
local stream, version, tip, name, old, new, wake_by = unpack(ARGV, 1, 7)

local last = redis.call('XREVRANGE', events, '+', '-', 'COUNT', 1)[1]
if not last or last[1] ~= '0-' .. version or last[2][4] ~= tip then return false end
if (redis.call('HGET', entries, name) or '') ~= old then return false end
for i = 8, #ARGV, 3 do
  local count = tonumber(redis.call('HGET', entries, ARGV[i]) or 0)
  if ARGV[i + 2] ~= '' and count + ARGV[i + 1] > tonumber(ARGV[i + 2]) then return false end
end

redis.call('HSET', entries, name, new)
if wake_by ~= '' then redis.call('ZADD', deadlines, 'LT', wake_by, stream) end
local counts = {}
for i = 8, #ARGV, 3 do
  counts[#counts + 1] = redis.call('HINCRBY', entries, ARGV[i], ARGV[i + 1])
end
return counts
