#!lua
-- Stores some lines with all that follows from them, or nothing.
-- A script does not roll back, so every check comes before the first write.
--
-- After the seven keys named here come some sorted sets, and then some queues of work. After the nine
-- arguments come a score for each sorted set, each line with its hash, and each message after its feeds.
local events, attachment, tombstone, heartbeat, latest, subscribers, to_notify = unpack(KEYS, 1, 7)
local stream, version, tip, at, clock_started, work, awaited, sets, lines = unpack(ARGV, 1, 9)
local first_line = 10 + sets
local first_message = first_line + 2 * lines

local last = redis.call('XREVRANGE', events, '+', '-', 'COUNT', 1)[1]
if version == '0' then
  if last or redis.call('EXISTS', tombstone) == 1 or redis.call('EXISTS', attachment) == 0 then return 0 end
  redis.call('PERSIST', attachment)
elseif not last or last[1] ~= '0-' .. version or last[2][4] ~= tip then
  return 0
end

for i = 1, sets do
  if ARGV[9 + i] == '' then
    redis.call('ZREM', KEYS[7 + i], stream)
  else
    redis.call('ZADD', KEYS[7 + i], ARGV[9 + i], stream)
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

for i = first_line, first_message - 1, 2 do
  version = version + 1
  redis.call('XADD', events, '0-' .. version, 'line', ARGV[i], 'hash', ARGV[i + 1])
end
-- This changes nothing, but gives a caller who waits for a replica a write to wait for.
if lines == '0' then redis.call('XSETID', events, last[1]) end
for i = 8 + sets, #KEYS do
  redis.call('XADD', KEYS[i], '*', 'm', work)
end
-- A user who may not publish has still stored the lines. The gateways say what is wrong.
for i = first_message, #ARGV, 2 do
  for feed in string.gmatch(ARGV[i], '%S+') do redis.pcall('SPUBLISH', feed, ARGV[i + 1]) end
end
return 1
