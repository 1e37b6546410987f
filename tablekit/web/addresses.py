"""Where the server listens, and the address by which phones reach it. Nothing is contacted."""

import errno
import os
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from tablekit import BadInput
from tablekit.core.text import quoted

# Containers, virtual machines and tunnels: interfaces that a phone in the room is not on.
_VIRTUAL = (
    "br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "ppp", "tailscale", "tap", "tun",
    "utun", "vbox", "veth", "virbr", "virtualbox", "vmnet", "vmware", "wg", "zerotier", "zt",
)  # fmt: skip
_USUAL_PORTS = {"http": 80, "https": 443}


def listen(host: str, port: int) -> socket.socket:
    """A socket that is listening. With port 0 the system chooses one."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address[:2], family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise BadInput(f"port {port} is in use; choose another with --port") from None
        if number == errno.EACCES:
            raise BadInput(f"port {port} is not open to you; choose another with --port") from None
        unknown = number == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror)
        cause = "it is no address of this machine" if unknown or not number else os.strerror(number)
        raise BadInput(f"cannot listen on {quoted(host)}: {cause}") from None
    # asyncio does this only for sockets that it made. Without it a second frame waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def urls_of(host: str, port: int) -> list[str]:
    """The URLs of a server that is bound to this IP address, the likeliest to work first."""
    bound = ip_address(host)
    if bound.is_unspecified:
        hosts = lan_addresses() or ["127.0.0.1"]
    else:
        hosts = [host if bound.version == 4 else f"[{host}]"]
    return [f"http://{each}:{port}/" for each in hosts]


def lan_addresses() -> list[str]:
    """The IPv4 addresses of the interfaces that are up, the likeliest to be the room's first."""
    import psutil  # A published site has none.

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    ranked = [
        (name.lower().startswith(_VIRTUAL) or bool(each.ptp), address.is_link_local, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
        if not (address := ip_address(each.address)).is_loopback
    ]
    return [address for *_, address in sorted(ranked, key=lambda each: each[:2])]


def is_local(url: str) -> bool:
    """Whether only this machine can open a URL."""
    return (urlsplit(url).hostname or "").startswith(("127.", "::1", "localhost"))


def public_url(text: str) -> str:
    """What `--url` gave, checked, and with a final slash."""
    try:
        parts = urlsplit(text)
        is_plain = parts.hostname and parts.port != 0 and not set(text) & set("?#@ ")
    except ValueError:
        is_plain = False
    if not (is_plain and parts.scheme in _USUAL_PORTS and text.isascii() and len(text) < 200):
        raise BadInput(f"--url takes an address like https://cards.example.org, not {quoted(text)}")
    return origin_of(text) + parts.path.rstrip("/") + "/"


def origin_of(url: str) -> str:
    """The start of a URL as a browser writes it: in lower case, and without the usual port."""
    parts = urlsplit(url)
    name = parts.hostname or ""
    host = f"[{name}]" if ":" in name else name
    is_usual = parts.port in (None, _USUAL_PORTS.get(parts.scheme))
    return f"{parts.scheme}://{host}" + ("" if is_usual else f":{parts.port}")
