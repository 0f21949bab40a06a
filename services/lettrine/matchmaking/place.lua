#!lua flags=allow-oom
-- Returns a player's place. It takes the one on offer, if any, when that comes of more moves.
local seconds, moves, partition = unpack(ARGV)

local stored = redis.call('GET', KEYS[1])
if moves and (not stored or tonumber(moves) > tonumber(string.match(stored, '%d+'))) then
  stored = moves .. ' ' .. partition
  redis.call('SET', KEYS[1], stored, 'EX', seconds)
elseif stored and redis.call('TTL', KEYS[1]) < seconds / 2 then
  redis.call('EXPIRE', KEYS[1], seconds)
end
return stored
