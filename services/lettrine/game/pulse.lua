#!lua
-- A heartbeat: a turn that arrived at `at` would have got through. Returns the games due by ARGV[5].
local heartbeat, hourly, outages, ticking, deadlines = unpack(KEYS)
local at, gap, horizon, most = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]

local hour = 3600000

local function note_outage(start)
  redis.call('RPUSH', outages, string.format('%d %d', start, at))
  redis.call('LTRIM', outages, -200, -1)
end

local idle = redis.call('EXISTS', ticking) == 0
local last_hour = tonumber(redis.call('GET', hourly))
if not last_hour or at - last_hour > hour then
  redis.call('SET', hourly, ARGV[1])
  if idle and last_hour and at - last_hour > 2 * hour then note_outage(last_hour) end
end

local last = tonumber(redis.call('GET', heartbeat))
if idle then
  -- With no clock running, only long outages matter, and an idle server need hardly write.
  redis.call('DEL', heartbeat)
elseif not last or at > last then
  redis.call('SET', heartbeat, ARGV[1])
  if last and at - last > gap then
    note_outage(last)
    -- Live games get their credit now, so that their players see true clocks.
    for _, game in ipairs(redis.call('ZRANGE', deadlines, ARGV[1], string.format('%d', at + horizon), 'BYSCORE')) do
      redis.call('ZADD', deadlines, ARGV[1], game)
    end
  end
end
return redis.call('ZRANGE', deadlines, '-inf', ARGV[5], 'BYSCORE', 'LIMIT', 0, most)
