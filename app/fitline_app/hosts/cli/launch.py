"""`fitline` and `fitline serve`: from the command line to a running server."""

import argparse
import dataclasses
import errno
import logging
import secrets
import socket
import sys
import webbrowser
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from threading import Thread

from msgspec.structs import replace
from tornado.netutil import bind_sockets

from fitline_app.features.importing.pending import PendingTable
from fitline_app.hosts.server import capacity, network, settings
from fitline_app.hosts.server.settings import Settings
from fitline_app.model import Scene, Source, framing, saved
from fitline_app.model.addresses import address_of
from fitline_app.refusal import Refusal
from . import table_options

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
    table_options.add_reading_arguments(parser)
    settings.add_arguments(parser)


def run(args: argparse.Namespace, open_browser: bool) -> int:
    try:
        chosen = settings.from_arguments(args)
        if args.teaching:
            chosen = _on_local_network(chosen, args.address)
        files = {secrets.token_urlsafe(16): _open_file(args)} if args.file else {}
        sockets = _listen(chosen, may_move=open_browser and args.port is None)
        port = sockets[0].getsockname()[1]

        from fitline_app.hosts.server.doorkeeper import Doorkeeper
        from fitline_app.hosts.server.run import run as serve  # loads Panel, which takes a moment
        from fitline_app.hosts.server.worker import Worker

        # On a teacher's own computer one process is enough, and only one can open the door.
        chosen = dataclasses.replace(chosen, port=port, workers=chosen.workers or int(open_browser))
        worker = Worker(chosen := capacity.with_defaults(chosen), files)
    except Refusal as refusal:
        print(f"fitline: {refusal}", file=sys.stderr)
        return 1

    with ExitStack() as held:
        is_here = chosen.address in (*_EVERYWHERE, "127.0.0.1")
        host = _own_name(chosen, held) if is_here else chosen.address
        address = f"http://{f'[{host}]' if ':' in host else host}:{port}{chosen.prefix}/"
        for secret, (scene, _) in files.items():
            address += f"{address_of(scene.page)}#file={secret}"
        print(f"Fitline is at {address} (Ctrl+C stops it)", flush=True)
        if chosen.network_address:
            print(f"Anyone on your local network can reach it at {chosen.network_base}", flush=True)
        if open_browser and is_here and chosen.workers == 1:
            worker.doorkeeper = Doorkeeper(worker)
            address += f"{'&' if files else '#'}owner={worker.doorkeeper.door.secret}"
        logging.basicConfig(format="%(levelname)s %(message)s")
        # Tornado's warnings about bad requests quote addresses and headers.
        logging.getLogger("tornado.general").setLevel(logging.ERROR)
        opening = Thread(target=webbrowser.open, args=[address], daemon=True)
        serve(worker, sockets, opening.start if open_browser else lambda: None)
    return 0


def _own_name(chosen: Settings, held: ExitStack) -> str:
    """Browsers try localhost as [::1] first, so that name is safe only while this holds it."""
    if chosen.address in ("::", ""):
        return "localhost"
    try:
        held.enter_context(socket.socket(socket.AF_INET6)).bind(("::1", chosen.port))
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            return "127.0.0.1"
    return "localhost"


def _on_local_network(chosen: Settings, address: str | None) -> Settings:
    if address and address not in _EVERYWHERE:
        return dataclasses.replace(chosen, network_address=address)
    found = next(iter(network.networks()), None)
    if found is None:
        raise Refusal("This computer is on no local network. Connect it, or give --address.")
    return dataclasses.replace(chosen, address="0.0.0.0", network_address=found)


def _listen(chosen: Settings, may_move: bool) -> list[socket.socket]:
    """Unless a port was asked for, a second Fitline takes the next that is free."""
    for port in range(chosen.port, chosen.port + (20 if may_move else 1)):
        try:
            return bind_sockets(port, chosen.address, backlog=1024)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise Refusal(
                    f"Cannot listen on {chosen.address}:{port}: {error.strerror}."
                ) from None
    raise Refusal(f"Port {chosen.port} is already in use. Choose another with --port.")


def _open_file(args: argparse.Namespace) -> tuple[Scene, Source]:
    path = Path(args.file)
    if path.suffix == ".fitline":
        return saved.from_file(table_options.read_bytes(args.file)).whole()
    reading, inputs, y = table_options.load(args, allows_list=True)
    source, position = PendingTable(path.name, reading, (inputs[0], y)).source()
    scene = framing.opening(source, position[inputs[0]], position[y])
    if len(inputs) > 1:
        scene = replace(scene, page="inputs", inputs=tuple(position[index] for index in inputs))
    return scene, source
