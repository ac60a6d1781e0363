"""This machine's address on a home network, and a QR code for it (`spyhop serve --lan`)."""

import io
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
import segno

from games.engine.refusals import BadInput

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale")


def home_address() -> str:
    """This machine's address on the home network. Raises `BadInput`."""
    adapters = ifaddr.get_adapters()
    return likeliest(
        (a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)
    )


def likeliest(addresses: Iterable[tuple[str, str]]) -> str:
    """Of adapters' names and addresses, the one that a phone is most likely to reach."""
    usable = [
        (name.lower().startswith(_VIRTUAL), not address.startswith("192.168."), address)
        for name, address in addresses
        if not (IPv4Address(address).is_loopback or IPv4Address(address).is_link_local)
    ]
    if not usable:
        raise BadInput("This machine is on no network. Connect it, or leave --lan out.")
    return min(usable)[-1]


def qr_code(text: str) -> str:
    """A code to scan from the terminal."""
    drawn = io.StringIO()
    segno.make_qr(text).terminal(out=drawn, compact=True, border=2)
    return drawn.getvalue()
