#!lua
-- A heartbeat: a turn that arrived at `at` would have got through. Returns the games that are due.
local heartbeat, outages, ticking, deadlines = unpack(KEYS)
local at, gap, horizon, most = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]

local last = tonumber(redis.call('GET', heartbeat))
if redis.call('EXISTS', ticking) == 0 then
  -- With no clock running there is nothing to credit, and an idle server writes nothing.
  redis.call('DEL', heartbeat)
elseif not last or at > last then
  redis.call('SET', heartbeat, ARGV[1])
  if last and at - last > gap then
    redis.call('RPUSH', outages, string.format('%d %d', last, at))
    redis.call('LTRIM', outages, -200, -1)
    -- Live games get their credit now, so that their players see true clocks.
    for _, game in ipairs(redis.call('ZRANGE', deadlines, ARGV[1], string.format('%d', at + horizon), 'BYSCORE')) do
      redis.call('ZADD', deadlines, ARGV[1], game)
    end
  end
end
return redis.call('ZRANGE', deadlines, '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, most)
