#!lua
-- Returns the tickets whose time has come, and puts that time off. So replicas take different
-- ones, and those of a replica that dies come round again.
local tickets, times = unpack(KEYS)
local now, later, count = unpack(ARGV)

local found = {}
for _, player in ipairs(redis.call('ZRANGE', times, '-inf', now, 'BYSCORE', 'LIMIT', 0, count)) do
  local ticket = redis.call('HGET', tickets, player)
  if ticket then
    redis.call('ZADD', times, later, player)
    found[#found + 1] = ticket
  else
    redis.call('ZREM', times, player)
  end
end
return found
