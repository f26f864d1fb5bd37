"""IPv4 and IPv6 prefixes."""

import ipaddress
from typing import Any

from ._values import as_text, as_whole, check


def _parse(prefix: Any) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    check("/" in as_text(prefix), "this is no prefix")
    return ipaddress.ip_network(prefix, strict=False)


def cidrhost(prefix: Any, host: Any) -> str:
    return str(_parse(prefix)[as_whole(host)])


def cidrnetmask(prefix: Any) -> str:
    check(_parse(prefix).version == 4, "IPv6 has no netmasks")
    return str(_parse(prefix).netmask)


def cidrsubnet(prefix: Any, newbits: Any, netnum: Any) -> str:
    network, extra = _parse(prefix), as_whole(newbits)
    size = network.num_addresses >> extra
    check(size > 0 and as_whole(netnum) >= 0, "the prefix has no such subnet")
    return f"{network[as_whole(netnum) * size]}/{network.prefixlen + extra}"


def cidrsubnets(prefix: Any, *newbits: Any) -> list[str]:
    network, subnets, used = _parse(prefix), [], 0
    for extra in map(as_whole, newbits):
        check(extra > 0, "a subnet needs a bit")
        size = network.num_addresses >> extra
        number = (used + size - 1) // size
        used = (number + 1) * size
        subnets.append(cidrsubnet(prefix, extra, number))
    return subnets
