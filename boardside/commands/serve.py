"""`boardside serve`."""

import logging
import signal
import socket
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout
from waitress.server import create_server

from boardside.commands import DONE
from boardside.commands.pins import print_pins
from firmware_bridge.signals import Signals
from referee.journal import Journal
from referee.table import Table
from rules.errors import BadInput
from rules.options import whole_number
from web_panel.access import Pins
from web_panel.app import create_app
from web_panel.joining import network_addresses
from web_panel.streams import SERVER_THREADS


def run(args: Namespace) -> int:
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # lgpio may change the working directory.
    data = args.data.absolute()
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(args.host, args.port))
        stack.callback(_claim(data).release)
        journal = stack.enter_context(closing(Journal(data)))
        pins = Pins(data)
        signals = stack.enter_context(closing(Signals()))
        table = stack.enter_context(closing(Table(journal, signals, args.camera)))
        server = create_server(
            create_app(table, pins),
            sockets=[listener],
            threads=SERVER_THREADS,
            server_name=args.host,
            connection_limit=1000,
            asyncore_use_poll=True,
        )
        _greet(args.host, listener.getsockname()[1], table, data)
        print_pins(pins)
        for interruption in (signal.SIGINT, signal.SIGTERM):
            signal.signal(interruption, partial(_stop, table))
        server.run()
    return DONE


def _stop(table: Table, *signal_facts: object) -> None:
    """Waitress waits for its threads, and those that stream events end with the table."""
    table.stop()
    raise KeyboardInterrupt


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, whole_number("--port", port, 0, 65535)), family=family)
    except OSError as error:
        raise BadInput(
            "Cannot listen on {host}, port {port}: {cause}. Try another --port or --host.",
            host=host,
            port=port,
            cause=str(error.strerror).partition(" (")[0],
        ) from None


def _claim(data: Path) -> FileLock:
    lock = FileLock(data / "table.lock", timeout=0)
    try:
        data.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise BadInput("{folder} is in use by another Boardside.", folder=data) from None
    except OSError as error:
        raise BadInput(
            "{folder} cannot be used as the data folder: {cause}.",
            folder=data,
            cause=error.strerror,
        ) from None
    return lock


def _greet(host: str, port: int, table: Table, data: Path) -> None:
    is_everywhere = host in ("0.0.0.0", "::")
    shown = "localhost" if is_everywhere else f"[{host}]" if ":" in host else host
    print(f"Boardside is ready at http://{shown}:{port}/")
    for address in network_addresses() if is_everywhere else ():
        print(f"From a phone on this network: http://{address}:{port}/")
    pins = table.signals.status + (f" ({table.signals.fault})" if table.signals.fault else "")
    camera = "a stream" if "://" in table.setup.name else table.setup.name
    print(f"Camera: {camera}. Pins: {pins}. Matches are kept in {data}.", flush=True)
