#!lua flags=no-writes
-- Returns, once each, the tickets of one pool that are within `reach` rungs of any of some ratings.
local tickets, ladder = unpack(KEYS)
local pool, reach = ARGV[1] .. '\n', ARGV[2]

local found, seen = {}, {}
local function take(rungs)
  for _, rung in ipairs(rungs) do
    if not seen[rung] then
      seen[rung] = true
      found[#found + 1] = redis.call('HGET', tickets, string.match(rung, '\n(%S+)$', #pool + 1)) or nil
    end
  end
end

for i = 3, #ARGV do
  local place = '(' .. pool .. ARGV[i]
  take(redis.call('ZRANGE', ladder, place, '(' .. pool .. '~', 'BYLEX', 'LIMIT', 0, reach))
  take(redis.call('ZRANGE', ladder, place, '(' .. pool, 'BYLEX', 'REV', 'LIMIT', 0, reach))
end
return found
