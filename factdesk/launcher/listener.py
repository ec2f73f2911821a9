"""The web server's socket. It is opened first, so that a busy port is reported before any long step."""

import errno
import ipaddress
import socket

import psutil

from factdesk.launcher.errors import LaunchError


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OverflowError:
        raise LaunchError(f"{port} is not a port: choose one from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise LaunchError(f"Port {port} is in use. Choose another, as in: ./run up --port {port + 1}") from None
        raise LaunchError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{'localhost' if ipaddress.ip_address(host).is_unspecified else in_url(host)}:{port}"


def host_names(listener: socket.socket, asked_for: str) -> list[str]:
    """The names that browsers may use to reach this socket."""
    host = listener.getsockname()[0]
    if not ipaddress.ip_address(host).is_unspecified:
        return [in_url(host), in_url(asked_for)]
    own = [a.address for found in psutil.net_if_addrs().values() for a in found if a.family == listener.family]
    return [socket.gethostname(), f"{socket.gethostname()}.local", *map(in_url, [host, *own])]


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
