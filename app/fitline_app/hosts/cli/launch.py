"""`fitline` and `fitline serve`: from the command line to a running server."""

import argparse
import dataclasses
import errno
import logging
import secrets
import socket
import sys
import webbrowser
from importlib.metadata import version
from pathlib import Path
from threading import Thread

from msgspec.structs import replace
from tornado.netutil import bind_sockets

from fitline_app.features.importing.pending import PendingTable
from fitline_app.hosts.server import network, settings
from fitline_app.hosts.server.settings import Settings
from fitline_app.model import Scene, Source, framing, saved
from fitline_app.model.addresses import address_of
from fitline_app.refusal import Refusal
from . import answer_key

_EVERYWHERE = ("0.0.0.0", "::", "")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="a table, or a saved .fitline file")
    parser.add_argument("--version", action="version", version=version("fitline"))
    parser.add_argument(
        "--class",
        dest="teaching",
        action="store_true",
        help="listen on the local network, so that students can join a class",
    )
    answer_key.add_reading_arguments(parser)
    settings.add_arguments(parser)


def run(args: argparse.Namespace, open_browser: bool) -> int:
    try:
        chosen = settings.from_arguments(args)
        if args.teaching:
            chosen = _on_local_network(chosen, args.address)
        files = {secrets.token_urlsafe(16): _open_file(args)} if args.file else {}
        sockets = _listen(chosen)
        port = sockets[0].getsockname()[1]

        from fitline_app.hosts.server.run import run as serve  # loads Panel, which takes a moment
        from fitline_app.hosts.server.worker import Worker

        chosen = dataclasses.replace(chosen, port=port)
        worker = Worker(chosen, files)
    except Refusal as refusal:
        print(f"fitline: {refusal}", file=sys.stderr)
        return 1

    host = "localhost" if chosen.address in (*_EVERYWHERE, "127.0.0.1") else chosen.address
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}{chosen.prefix}/"
    for secret, (scene, _) in files.items():
        address += f"{address_of(scene.page)}#file={secret}"
    print(f"Fitline is at {address} (Ctrl+C stops it)", flush=True)
    if chosen.network_address:
        print(f"Anyone on your local network can reach it at {chosen.network_base}", flush=True)
    logging.basicConfig(format="%(levelname)s %(message)s")
    # Tornado's warnings about bad requests quote addresses and headers.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    opening = Thread(target=webbrowser.open, args=[address], daemon=True)
    serve(worker, sockets, opening.start if open_browser else lambda: None)
    return 0


def _on_local_network(chosen: Settings, address: str | None) -> Settings:
    if address and address not in _EVERYWHERE:
        return dataclasses.replace(chosen, network_address=address)
    found = network.local_network_address(network.interfaces())
    if found is None:
        raise Refusal("This computer is on no local network. Connect it, or give --address.")
    return dataclasses.replace(chosen, address="0.0.0.0", network_address=found)


def _listen(chosen: Settings) -> list[socket.socket]:
    try:
        return bind_sockets(chosen.port, chosen.address, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {chosen.port} is already in use. Choose another with --port."
            ) from None
        raise Refusal(
            f"Cannot listen on {chosen.address}:{chosen.port}: {error.strerror}."
        ) from None


def _open_file(args: argparse.Namespace) -> tuple[Scene, Source]:
    path = Path(args.file)
    if path.suffix == ".fitline":
        return saved.from_file(answer_key.read_bytes(args.file)).whole()
    reading, inputs, y = answer_key.load(args)
    source, position = PendingTable(path.name, reading, (inputs[0], y)).source()
    scene = framing.opening(source, position[inputs[0]], position[y])
    if len(inputs) > 1:
        scene = replace(scene, page="inputs", inputs=tuple(position[index] for index in inputs))
    return scene, source
