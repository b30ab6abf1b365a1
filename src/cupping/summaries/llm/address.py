"""Which server is asked, with which key, and by which way."""

import os
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from cupping.errors import CuppingError

KEY_VARIABLE = "CUPPING_LLM_KEY"
_OPENAI_HOST = "api.openai.com"


class LanguageModel(NamedTuple):
    """A model on a server. `url` is what comes before `/chat/completions`."""

    url: str
    name: str

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        with suppress(ValueError):
            address = ip_address(host)
            return address.is_loopback or address.is_unspecified
        return host == "localhost"

    @property
    def is_openai(self) -> bool:
        return urlsplit(self.url)[:2] == ("https", _OPENAI_HOST)

    @property
    def may_use_proxy(self) -> bool:
        """A proxy could read plain HTTP, and would send `localhost` to its own machine."""
        return urlsplit(self.url).scheme == "https" and not self.is_local

    def key(self) -> str:
        """OpenAI's key is often set for other programs, so it goes to no other party's server."""
        shared = os.environ.get("OPENAI_API_KEY", "") if self.is_openai or self.is_local else ""
        key = (os.environ.get(KEY_VARIABLE) or shared).strip()
        if not (key.isascii() and key.isprintable()):
            raise CuppingError(f"the key has a character that no key can have; check {KEY_VARIABLE}")
        return key


def language_model(url: str | None, name: str | None) -> LanguageModel | None:
    """What `--llm` and `--llm-model` name, if anything."""
    if not url:
        if name:
            raise CuppingError("--llm-model needs --llm, the address of the server that has the model")
        return None
    if not name:
        raise CuppingError("--llm needs --llm-model, the name that the server has for the model")
    return LanguageModel(_checked(url.strip()), name)


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_address = False
    # The address is not repeated here, since it may hold a password.
    if not is_address or not url.isprintable() or " " in url:
        raise CuppingError("--llm takes an address such as http://localhost:11434/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise CuppingError(f"--llm takes an address with no user, `?` or `#`; put a key in {KEY_VARIABLE}")
    path = parts.path.rstrip("/").removesuffix("/chat/completions") if parts.path.strip("/") else "/v1"
    return parts._replace(path=path).geturl()
