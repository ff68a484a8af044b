"""The socket that the server listens on, and the addresses by which players reach it."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address

import click
import ifaddr

# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
VIRTUAL = (
    *("docker", "br-", "veth", "podman", "cni", "lxc", "lxd"),
    *("virbr", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v", "bridge"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt"),
)


def listen(host: str, port: int) -> socket.socket:
    """Take the port now, so that a busy one is reported before anything else has been started."""
    host = host.strip().strip("[]")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        message = f"{host!r} is not an address or a known name."
        raise click.BadParameter(message, param_hint="--host") from None
    family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    try:
        listener = socket.create_server(address, family=family, dualstack_ipv6=address[0] == "::")
    except OSError as error:
        reasons = {
            errno.EADDRINUSE: f"Port {port} is already in use: stop what uses it, or give another --port.",
            errno.EACCES: f"Port {port} is reserved for the administrator: give a --port above 1023.",
            errno.EADDRNOTAVAIL: f"{host} is not an address of this computer: try --host 0.0.0.0.",
        }
        fallback = f"Cannot listen on {host} port {port}: {error.strerror}."
        raise click.ClickException(reasons.get(error.errno or 0, fallback)) from None
    # Connections inherit this. asyncio does not set it on a socket that it is handed, and acks would wait.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def bound_to(listener: socket.socket) -> IPv4Address | IPv6Address:
    return ip_address(listener.getsockname()[0])


def local_url(listener: socket.socket) -> str:
    """The address to open on this computer."""
    bound = bound_to(listener)
    return _url("127.0.0.1" if bound.is_unspecified else str(bound), listener)


def lan_url(listener: socket.socket, given: str | None) -> str | None:
    """The address for others on this network, if they can reach the listener."""
    bound = bound_to(listener)
    if given is not None:
        given = given.strip().strip("[]").lower()
        if given == "none":
            return None
        try:
            return _url(str(ip_address(given)), listener)
        except ValueError:
            message = f"{given!r} is neither an address such as 192.168.1.20 nor 'none'."
            raise click.BadParameter(message, param_hint="--lan-address") from None
    if not bound.is_unspecified:
        return None if bound.is_loopback else local_url(listener)
    interfaces = (
        (adapter.nice_name, entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)  # IPv4, which people can type
    )
    address = likeliest_lan_address(interfaces)
    return address and _url(address, listener)


def likeliest_lan_address(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """Of (interface, address) pairs, the one that looks most like a home or school network."""
    ranked = [
        (name.lower().startswith(VIRTUAL), not address.is_private, not text.startswith("192.168."), text)
        for name, text in interfaces
        if not ((address := ip_address(text)).is_loopback or address.is_link_local)
    ]
    return min(ranked)[-1] if ranked else None


def _url(host: str, listener: socket.socket) -> str:
    port = listener.getsockname()[1]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
