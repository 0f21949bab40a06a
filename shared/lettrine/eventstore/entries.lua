#!lua
-- Changes one entry and some counters, if the log and the entry are as they were read, or else nothing.
-- After the five arguments named here come, for each counter, its name, its change and its limit if any.
local events, entries = unpack(KEYS)
local version, tip, name, old, new = unpack(ARGV, 1, 5)

local last = redis.call('XREVRANGE', events, '+', '-', 'COUNT', 1)[1]
if not last or last[1] ~= '0-' .. version or last[2][4] ~= tip then return false end
if (redis.call('HGET', entries, name) or '') ~= old then return false end
for i = 6, #ARGV, 3 do
  local count = tonumber(redis.call('HGET', entries, ARGV[i]) or 0)
  if ARGV[i + 2] ~= '' and count + ARGV[i + 1] > tonumber(ARGV[i + 2]) then return false end
end

redis.call('HSET', entries, name, new)
local counts = {}
for i = 6, #ARGV, 3 do
  counts[#counts + 1] = redis.call('HINCRBY', entries, ARGV[i], ARGV[i + 1])
end
return counts
