"""The server's options. Each is a flag and a FITLINE_ variable, from this one declaration."""

import argparse
import ipaddress
import os
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from platformdirs import user_data_dir

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def _integer_between(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return read


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.rstrip("/") for word in text.replace(",", " ").split())


def _networks(text: str) -> tuple[Network, ...]:
    try:
        return tuple(ipaddress.ip_network(word, strict=False) for word in _words(text))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _prefix(text: str) -> str:
    return f"/{text.strip('/')}".rstrip("/")


def _option(default: Any, read: Callable[[str], Any], about: str) -> Any:
    return field(default=default, metadata={"read": read, "about": about})


@dataclass(frozen=True)
class Settings:
    address: str = _option("127.0.0.1", str, "the address to listen on")
    port: int = _option(8000, _integer_between(0, 65535), "the port; 0 takes any free one")
    prefix: str = _option("", _prefix, "serve under this path, such as /fitline")
    workers: int = _option(0, _integer_between(0, 256), "processes; 0 follows the cores and memory")
    origins: tuple[str, ...] = _option((), _words, "other origins whose pages may open a socket")
    embedders: tuple[str, ...] = _option((), _words, "origins that may frame any page; * for all")
    trusted_proxies: tuple[Network, ...] = _option(
        (), _networks, "proxies whose X-Forwarded-For is believed"
    )
    max_visitors: int = _option(1000, _integer_between(1, 10**6), "open pages, over all workers")
    max_upload_mb: int = _option(
        50, _integer_between(1, 50), "the largest file that a visitor may open"
    )
    table_memory_mb: int = _option(
        0, _integer_between(0, 10**6), "each worker's memory for tables; 0 follows the machine's"
    )
    data_dir: str = _option(user_data_dir("fitline"), str, "where class rooms are kept")
    redis_url: str = _option("", str, "keep class rooms in this Redis or Valkey instead")
    # Where phones on the local network reach this machine, while they may.
    network_address: str = ""

    @property
    def network_base(self) -> str:
        return self.network_address and f"http://{self.network_address}:{self.port}{self.prefix}/"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for option in fields(Settings):
        if option.metadata:
            variable = f"FITLINE_{option.name.upper()}"
            from_environment = os.environ.get(variable) or (
                os.environ.get("PORT") if option.name == "port" else None
            )
            parser.add_argument(
                f"--{option.name.replace('_', '-')}",
                type=option.metadata["read"],
                default=from_environment or None,
                metavar=option.name.split("_")[-1].upper(),
                help=f"{option.metadata['about']} ({variable})",
            )


def from_arguments(args: argparse.Namespace) -> Settings:
    given = {option.name: getattr(args, option.name, None) for option in fields(Settings)}
    return Settings(**{name: value for name, value in given.items() if value is not None})
