#!lua flags=allow-oom
-- Lets an archived stream go. It frees memory, so a full server must allow it.
local events, attachment, tombstone, entries = unpack(KEYS)
local head, seconds = unpack(ARGV)

local last = redis.call('XREVRANGE', events, '+', '-', 'COUNT', 1)[1]
if last and last[2][4] == head then
  redis.call('DEL', events, attachment, entries)
  redis.call('SET', tombstone, 1, 'EX', seconds)
end
