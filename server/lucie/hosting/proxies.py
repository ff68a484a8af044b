"""Which peers are believed when they say whom a request is from."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Network, ip_network

LOOPBACK = ("127.0.0.0/8", "::1")


def trusted(given: Iterable[str]) -> list[str]:
    """Networks, from addresses, networks, `loopback` and `none`. Anything else raises `ValueError`."""
    networks = []
    for word in re.findall(r"[^,\s]+", " ".join(given).lower()) or ["loopback"]:
        for text in {"loopback": LOOPBACK, "none": ()}.get(word, (word,)):
            try:
                network = ip_network(text, strict=False)
            except ValueError:
                raise ValueError(
                    f"--trusted-proxy takes an address, a network such as 10.0.0.0/8, loopback or none, "
                    f"not {word!r}."
                ) from None
            networks.append(str(network))
            if isinstance(network, IPv4Network):
                # This is how an IPv4 peer appears to a server that listens on `::`.
                networks.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return networks
