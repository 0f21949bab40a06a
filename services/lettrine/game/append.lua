#!lua
-- Stores one command's events, its feed entry, the work that it causes and the game's deadline, or nothing.
-- A script does not roll back, so every check comes before the first write.
local events, seed, tombstone, feed, deadlines = unpack(KEYS, 1, 5)
local game, version, tip, notices, deadline = unpack(ARGV, 1, 5)

local last = redis.call('XREVRANGE', events, '+', '-', 'COUNT', 1)[1]
if version == '0' then
  if last or redis.call('EXISTS', tombstone) == 1 or redis.call('EXISTS', seed) == 0 then return 0 end
  redis.call('PERSIST', seed)
elseif not last or last[1] ~= '0-' .. version or last[2][4] ~= tip then
  return 0
end

for i = 6, #ARGV, 2 do
  version = version + 1
  redis.call('XADD', events, '0-' .. version, 'line', ARGV[i], 'hash', ARGV[i + 1])
end
redis.call('XADD', feed, '*', 'm', notices)
for i = 6, #KEYS do
  redis.call('XADD', KEYS[i], '*', 'm', game)
end
if deadline == '' then
  redis.call('ZREM', deadlines, game)
else
  redis.call('ZADD', deadlines, deadline, game)
end
return 1
