"""Taking the server's port."""

import errno
import os
import socket

from lettrine.runtime.settings import SettingsError

BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. Raise SettingsError, with the cause, if it cannot be had."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        return socket.create_server(address, family=family, backlog=BACKLOG)
    except (socket.gaierror, UnicodeError):
        raise SettingsError(f"{host} is not an address of this machine.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SettingsError(f"Port {port} is already in use on {host}. Choose another port.") from None
        raise SettingsError(
            f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}."
        ) from None
