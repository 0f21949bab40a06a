"""Where a notification may be sent. The gateway checks this on subscribing, and the workers on sending."""

import re

from lettrine.errors import Refused

MAX_ENDPOINT = 2000
HTTPS_PORT = 443

KNOWN_HOSTS = ("fcm.googleapis.com",)
KNOWN_DOMAINS = (".push.apple.com", ".push.services.mozilla.com", ".notify.windows.com")
"""Any host under one of these."""

# Far narrower than a URL, so that no two parsers can find different hosts in one.
_ENDPOINT = re.compile(
    r"https://(?P<host>[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63})*)(?::(?P<port>[1-9][0-9]{0,4}))?"
    r"/[A-Za-z0-9._~%!$&'()*+,;=:@/?-]*"
)


def checked_push_origin(endpoint: str, operators_hosts: str) -> str:
    """Return the origin of an address at a known push service, or at one of the operator's. Refuse others."""
    parts = _ENDPOINT.fullmatch(endpoint) if len(endpoint) <= MAX_ENDPOINT else None
    if parts is None:
        detail = f"`endpoint` is a plain `https://HOST/PATH`, of at most {MAX_ENDPOINT:,} characters."
        raise Refused("invalid_request", detail)
    host, port = parts["host"], int(parts["port"] or HTTPS_PORT)
    address = host if port == HTTPS_PORT else f"{host}:{port}"
    named = {each.strip().lower().removesuffix(f":{HTTPS_PORT}") for each in operators_hosts.split(",")}
    if not (address in named or address in KNOWN_HOSTS or address.endswith(KNOWN_DOMAINS)):
        detail = f"This server sends no notification to {address}. Its operator can allow that push service."
        raise Refused("invalid_request", detail, about={"push_host": address})
    return f"https://{address}"
