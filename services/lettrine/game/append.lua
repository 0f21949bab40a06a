#!lua
-- Stores one command's events with all that follows from them, or nothing.
-- A script does not roll back, so every check comes before the first write.
local events, seed, tombstone, feed, heartbeat = unpack(KEYS, 1, 5)
local game, version, tip, at, notices = unpack(ARGV, 1, 5)

local last = redis.call('XREVRANGE', events, '+', '-', 'COUNT', 1)[1]
if version == '0' then
  if last or redis.call('EXISTS', tombstone) == 1 or redis.call('EXISTS', seed) == 0 then return 0 end
  redis.call('PERSIST', seed)
elseif not last or last[1] ~= '0-' .. version or last[2][4] ~= tip then
  return 0
end

-- Keys 6 to 8 are sorted sets of games: deadlines, ticking and watchable. Each has its argument,
-- a score, or 'out', or '' to leave it alone.
for i = 6, 8 do
  if ARGV[i] == 'out' then
    redis.call('ZREM', KEYS[i], game)
  elseif ARGV[i] ~= '' then
    redis.call('ZADD', KEYS[i], ARGV[i], game)
  end
end
if tonumber(ARGV[7]) then redis.call('SET', heartbeat, at, 'NX') end

for i = 10, #ARGV, 2 do
  version = version + 1
  redis.call('XADD', events, '0-' .. version, 'line', ARGV[i], 'hash', ARGV[i + 1])
end
redis.call('XADD', feed, '*', 'm', notices)
-- The other keys are queues of work, and ARGV[9] is their entry.
for i = 9, #KEYS do
  redis.call('XADD', KEYS[i], '*', 'm', ARGV[9])
end
return 1
