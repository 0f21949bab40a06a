#!lua flags=no-writes
-- Returns how many gateways listen to each of some feeds. The key only brings the script to their node.
local counts = {}
for i, feed in ipairs(ARGV) do
  counts[i] = redis.pcall('PUBSUB', 'SHARDNUMSUB', feed)[2] or 0
end
return counts
