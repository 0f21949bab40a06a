"""The caller's devices: listing them, signing one out, and linking another."""

import asyncio
from typing import Annotated

import segno
from litestar import Response, delete, get, post
from litestar.params import PathParameter
from msgspec import Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.limits import CHANGES, DEVICE_LINKS
from lettrine.gateway.accounts.tokens import DEVICE_ID_LENGTH, TOKEN_SECONDS, date_ms, token_hash
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages import codes
from lettrine.streams import keys
from lettrine.streams.client import Script

FRESH_MS = 10 * 60_000
"""A use is noted no more often than this, since each is a write to the disk."""

_NOTE_USE = Script(f"""#!lua
local tokens, devices = unpack(KEYS)
local hash, now, name = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if not redis.call('ZSCORE', tokens, hash) then return end
local member = hash .. ' ' .. name
for _, known in ipairs(redis.call('ZRANGE', devices, 0, -1)) do
  if string.sub(known, 1, 64) == hash then member = known end
end
if math.abs(now - (redis.call('ZSCORE', devices, member) or 0)) > {FRESH_MS} then
  redis.call('ZADD', devices, now, member)
  redis.call('EXPIRE', devices, {TOKEN_SECONDS})
end
""")


class Device(Struct, frozen=True):
    """One token. `name` is null for a program, and until a token of an earlier release opens a page."""

    id: str
    name: str | None
    last_used_at: int
    current: bool
    notifications: bool


class Devices(Struct, frozen=True):
    devices: list[Device]


class SignInCode(Struct, frozen=True):
    """`qr` draws `link`: rows of modules, in which 1 is dark. It has its margin."""

    code: str
    link: str
    expires_at: int
    qr: list[str]


@get("/me/devices", guards=[guards.player], responses=problems())
async def list_devices(request: Call[str]) -> Devices:
    """List the caller's tokens: this one, and then the latest used."""
    note_use(request, request.user)
    return Devices(await devices_of(request))


@delete("/me/devices/{id:str}", guards=[guards.player], responses=problems())
async def sign_out_device(
    request: Call[str], id: Annotated[str, PathParameter(pattern=f"^[0-9a-f]{{{DEVICE_ID_LENGTH}}}$")]
) -> Response[None]:
    """End one of the caller's tokens, with its sockets and its notifications. Repeating it is harmless."""
    gateway = gateway_of(request)
    await gateway.rates.spend(CHANGES, request.user)
    await gateway.identities.tokens.end_device(request.user, id)
    is_own = token_hash(guards.token_of(request)).startswith(id)
    return Response(None, cookies=guards.cleared_cookies(request) if is_own else [])


@post("/me/device-links", guards=[guards.player], responses=problems())
async def link_device(request: Call[str]) -> SignInCode:
    """Make a code that signs one more device in as the caller: once, within ten minutes."""
    gateway, code = gateway_of(request), codes.new_code(codes.SHORT)
    await gateway.rates.spend(DEVICE_LINKS, request.user)
    shown = await shown_code(request, code, codes.DEVICE_LINK_MS)
    await gateway.identities.tokens.add_link(
        guards.token_of(request), codes.code_hash(code), shown.expires_at
    )
    return shown


async def shown_code(call: Call[str], code: str, life_ms: int) -> SignInCode:
    """The QR code is in the answer, since a picture's own address would have to hold the code."""
    link = codes.sign_in_link(guards.origin_of(call), code)
    drawn = await asyncio.to_thread(segno.make_qr, link, "m")
    rows = ["".join("1" if dark else "0" for dark in row) for row in drawn.matrix_iter()]
    return SignInCode(code, link, gateway_of(call).bus.now() + life_ms, rows)


def note_use(call: Call[str] | Call[str | None], player: str) -> None:
    both = keys.tokens(player), keys.devices(player)
    use = token_hash(guards.token_of(call)), date_ms(), guards.device_of(call)
    gateway_of(call).store.send("EVAL", _NOTE_USE.source, len(both), *both, *use)


async def devices_of(call: Call[str]) -> list[Device]:
    gateway, own = gateway_of(call), token_hash(guards.token_of(call))
    tokens, uses = await asyncio.gather(
        *[
            gateway.store.call("ZRANGE", key(call.user), 0, -1, "WITHSCORES")
            for key in (keys.tokens, keys.devices)
        ]
    )
    subscribed = await gateway.subscriptions.of(call.user)
    seen = {}
    for member, at in _scored(uses):
        hashed, _, name = member.partition(" ")
        seen[hashed] = name, at
    devices = []
    for hashed, renewed_at in _scored(tokens):
        name, seen_at = seen.get(hashed, ("", 0))
        used_at = max(renewed_at, seen_at)
        devices.append(
            Device(hashed[:DEVICE_ID_LENGTH], name or None, used_at, hashed == own, hashed in subscribed)
        )
    return sorted(devices, key=lambda device: (not device.current, -device.last_used_at))


def _scored(found: list[bytes]) -> list[tuple[str, int]]:
    return [(member.decode(), int(float(at))) for member, at in zip(found[::2], found[1::2], strict=True)]


ROUTES = (list_devices, sign_out_device, link_device)
