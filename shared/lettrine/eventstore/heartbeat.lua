#!lua
-- Records that a command which arrived at `at` would have got through. Returns the streams due by ARGV[5].
local heartbeat, hourly, outages, running_clocks, deadlines, latest = unpack(KEYS)
local at, gap, horizon, most = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]

local idle_gap = tonumber(ARGV[6])

local function note_outage(start)
  redis.call('RPUSH', outages, string.format('%d %d', start, at))
  if redis.call('LLEN', outages) > 200 then
    -- The two oldest become one of the same length, so that a long turn is never charged for either.
    local first_start, first_end = string.match(redis.call('LPOP', outages), '(%d+) (%d+)')
    local next_start, next_end = string.match(redis.call('LINDEX', outages, 0), '(%d+) (%d+)')
    local start_of_both = math.max(first_start + 0, next_start - (first_end - first_start))
    redis.call('LSET', outages, 0, string.format('%d %s', start_of_both, next_end))
  end
end

local idle = redis.call('EXISTS', running_clocks) == 0
local last_hour = tonumber(redis.call('GET', hourly))
if not last_hour or at - last_hour > idle_gap / 2 then
  redis.call('SET', hourly, ARGV[1])
  redis.call('ZADD', latest, 'GT', ARGV[1], 'at')
  if idle and last_hour and at - last_hour > idle_gap then note_outage(last_hour) end
end

local last = tonumber(redis.call('GET', heartbeat))
if idle then
  -- With no clock running, only long outages matter, and an idle server need hardly write.
  redis.call('DEL', heartbeat)
elseif not last or at > last then
  redis.call('SET', heartbeat, ARGV[1])
  redis.call('ZADD', latest, 'GT', ARGV[1], 'at')
  if last and at - last > gap then
    note_outage(last)
    -- Streams on a short clock are made due now, so that their players see the time given back.
    for _, stream in ipairs(redis.call('ZRANGE', deadlines, ARGV[1], string.format('%d', at + horizon), 'BYSCORE')) do
      redis.call('ZADD', deadlines, ARGV[1], stream)
    end
  end
end
return redis.call('ZRANGE', deadlines, '-inf', ARGV[5], 'BYSCORE', 'LIMIT', 0, most)
