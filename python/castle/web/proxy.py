"""The proxy that a table runs behind."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from castle import BadValue

THIS_MACHINE = ("127.0.0.1", "::1")
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True, slots=True)
class Proxy:
    name: str
    """The host name that players use."""
    origin: str
    """As a browser writes it."""
    trusted: tuple[str, ...]
    """The networks whose X-Forwarded-For is believed."""

    @staticmethod
    def at(url: str, trusted: Sequence[str] = ()) -> Proxy:
        try:
            parts = urlsplit(url)
            name, port = (parts.hostname or "").encode("idna").decode(), parts.port
            if parts.scheme not in _USUAL_PORTS or not re.fullmatch("[a-z0-9._:-]+", name):
                raise ValueError("it should look like https://cards.example.org")
            if "@" in parts.netloc or parts.query or parts.fragment:
                raise ValueError("it may hold no user, query or fragment")
        except ValueError as error:
            raise BadValue(f"{url!r} cannot be the public URL: {error}") from None
        try:
            networks = tuple(str(ipaddress.ip_network(text)) for text in trusted or THIS_MACHINE)
        except ValueError as error:
            raise BadValue(f"a trusted proxy is an IP address or network: {error}") from None
        origin = f"{parts.scheme}://{f'[{name}]' if ':' in name else name}"
        if port not in (None, _USUAL_PORTS[parts.scheme]):
            origin += f":{port}"
        return Proxy(name, origin, networks)

    @property
    def is_secure(self) -> bool:
        return self.origin.startswith("https:")
