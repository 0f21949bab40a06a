"""Counting what somebody uses in a window of time, in Redis so that the count holds across replicas."""

from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Script

# A key's expiry goes by the date, so a step back would lengthen a limit that relied on it.
_COUNT = Script("""#!lua
local counter, window = unpack(KEYS)
local now, span, ends = tonumber(ARGV[1]), ARGV[2], tonumber(redis.call('GET', window))
if ends and (ends <= now or ends > now + span + 1000) then redis.call('DEL', counter) end
local count = redis.call('INCRBY', counter, ARGV[3])
if count == tonumber(ARGV[3]) or not ends then
  ends = now + span
  redis.call('SET', window, string.format('%d', ends), 'PX', span)
  redis.call('PEXPIRE', counter, span)
end
return {count, ends - now}
""")


async def count_in_window(bus: Bus, name: str, who: str, seconds: int, amount: int = 1) -> tuple[int, float]:
    """Add `amount`. Return the window's count, and the seconds until it starts again."""
    counted = keys.rate(name, who), keys.rate_window(name, who)
    count, left_ms = await bus.client_for(who).run(_COUNT, counted, bus.now(), seconds * 1000, amount)
    return count, min(left_ms / 1000, seconds)
