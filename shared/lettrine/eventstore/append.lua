#!lua
-- Stores some lines with all that follows from them, or nothing.
-- A script does not roll back, so every check comes before the first write.
--
-- After the eight keys named here come some sorted sets, and then some queues of work. After the
-- nine arguments come a score for each sorted set, and then each line with its hash.
local events, attachment, tombstone, feed, heartbeat, latest, subscribers, to_notify = unpack(KEYS, 1, 8)
local stream, version, tip, at, clock_started, notices, work, awaited, sets = unpack(ARGV, 1, 9)

local last = redis.call('XREVRANGE', events, '+', '-', 'COUNT', 1)[1]
if version == '0' then
  if last or redis.call('EXISTS', tombstone) == 1 or redis.call('EXISTS', attachment) == 0 then return 0 end
  redis.call('PERSIST', attachment)
elseif not last or last[1] ~= '0-' .. version or last[2][4] ~= tip then
  return 0
end

for i = 1, sets do
  if ARGV[9 + i] == '' then
    redis.call('ZREM', KEYS[8 + i], stream)
  else
    redis.call('ZADD', KEYS[8 + i], ARGV[9 + i], stream)
  end
end
if clock_started ~= '' then redis.call('SET', heartbeat, at, 'NX') end
redis.call('ZADD', latest, 'GT', at, 'at')
-- Three seconds later, and later again at each turn, so that a run of quick turns is looked into once.
for player in string.gmatch(awaited, '%S+') do
  if redis.call('ZSCORE', subscribers, player) then
    redis.call('ZADD', to_notify, at + 3000, stream .. ' ' .. player)
  end
end

for i = 10 + sets, #ARGV, 2 do
  version = version + 1
  redis.call('XADD', events, '0-' .. version, 'line', ARGV[i], 'hash', ARGV[i + 1])
end
-- Even with no notice, so that a caller who waits for a replica always has a write to wait for.
redis.call('XADD', feed, '*', 'm', notices)
for i = 9 + sets, #KEYS do
  redis.call('XADD', KEYS[i], '*', 'm', work)
end
return 1
