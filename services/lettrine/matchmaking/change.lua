#!lua
-- Changes some players' tickets, and the lists that follow from them, if none has changed since
-- it was read. A script does not roll back, so every check comes before the first write.
local tickets, ladder, pools, looks, upkeep, latest = unpack(KEYS)
local FIELDS = 10

for i = 1, #ARGV, FIELDS do
  local stored = redis.call('HGET', tickets, ARGV[i])
  if (stored and cjson.decode(stored).stamp or '') ~= ARGV[i + 1] then return 0 end
end

local function count(rung, change)
  local pool = string.match(rung, '^[^\n]*')
  if tonumber(redis.call('ZINCRBY', pools, change, pool)) <= 0 then redis.call('ZREM', pools, pool) end
end

for i = 1, #ARGV, FIELDS do
  local player, _, ticket, due, heard, look, old_rung, new_rung, feed, frame = unpack(ARGV, i, i + FIELDS - 1)
  if ticket == '' then
    redis.call('HDEL', tickets, player)
    redis.call('ZREM', upkeep, player)
  else
    redis.call('HSET', tickets, player, ticket)
    redis.call('ZADD', upkeep, due, player)
    redis.call('ZADD', latest, 'GT', heard, 'at')
  end
  -- Only a waiting player has a rung on the ladder.
  if old_rung ~= new_rung then
    if old_rung ~= '' then
      redis.call('ZREM', ladder, old_rung)
      redis.call('ZREM', looks, player)
      count(old_rung, -1)
    end
    if new_rung ~= '' then
      redis.call('ZADD', ladder, 0, new_rung)
      redis.call('ZADD', looks, look, player)
      count(new_rung, 1)
    end
  end
  -- A user who may not publish has still changed the ticket.
  if frame ~= '' then redis.pcall('SPUBLISH', feed, frame) end
end
return 1
