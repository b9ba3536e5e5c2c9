"""`boardside serve`."""

import gc
import itertools
import logging
import signal
import threading
import time
from argparse import Namespace
from contextlib import ExitStack, closing
from logging.handlers import RotatingFileHandler
from pathlib import Path

from filelock import FileLock, Timeout

from boardside.commands import DONE
from boardside.commands.pins import print_fingerprints, print_pins
from firmware_bridge.bridge import Bridge
from referee import allocator
from rules.errors import BadInput, Refused
from station.network.addresses import in_url, network_addresses
from station.network.certificates import own_hosts
from station.safekeeping import log
from station.station import Station
from storage.settings import settings_for
from vision.sources.capture import ask_for_permission
from web_panel.access import Pins
from web_panel.panels import Panels
from web_panel.server.ports import Ports

_LOG_FORMAT = "%(asctime)s %(name)s: %(message)s"
_TICKS_BETWEEN_GIVING_BACK = 20  # memory that is given back is slower to use again
_LOG_BYTES = 500_000
_SECONDS_BEFORE_PREPARING = 15.0  # the camera and the first phones come first


def run(args: Namespace) -> int:
    allocator.share_one_heap()
    gc.freeze()  # each full collection would stop every thread, to look through the modules again
    # lgpio may change the working directory.
    data = args.data.absolute()
    settings = settings_for(data, args.settings)
    cameras = list(filter(None, (args.camera, args.second_camera or settings.second_camera)))
    with ExitStack() as stack:
        ports = stack.enter_context(closing(Ports(args.host, args.port, len(cameras))))
        stack.callback(_claim(data).release)
        _start_log(data)
        pins = Pins(data)
        bridge = stack.enter_context(closing(Bridge(settings.wiring, len(cameras))))
        station = stack.enter_context(closing(Station(data, settings, bridge, cameras)))
        log.keep_names_out(data, lambda: station.people)
        stack.callback(Panels(station, pins, ports).close)
        stack.callback(station.stop)  # first, since the servers wait for pages that wait for news
        stopping = threading.Event()
        for interruption in (signal.SIGINT, signal.SIGTERM):
            signal.signal(interruption, lambda *_: stopping.set())
        _greet(args.host, ports.plain, station)
        _introduce_https(ports.secure[: len(station.tables)], station)
        print_pins(pins)
        station.watchdog.tell("READY=1")
        preparing = threading.Timer(_SECONDS_BEFORE_PREPARING, station.prepare_players)
        preparing.start()
        stack.callback(preparing.cancel)
        _wait_for(stopping)
        station.watchdog.tell("STOPPING=1")
    return DONE


def _wait_for(stopping: threading.Event) -> None:
    for tick in itertools.count():
        if stopping.is_set():
            return
        time.sleep(0.1)  # a signal's handler cannot wake a wait on every system
        ask_for_permission()
        if tick % _TICKS_BETWEEN_GIVING_BACK == 0:
            allocator.give_back()


def _start_log(data: Path) -> None:
    """A Pi's own log is lost at every restart, so a short one is kept with the data."""
    file = RotatingFileHandler(
        data / log.FILE_NAME, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8", delay=True
    )
    logging.basicConfig(format=_LOG_FORMAT, handlers=[logging.StreamHandler(), file])
    logging.raiseExceptions = False  # a full disk would print a traceback for each line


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


def _greet(host: str, ports: list[int], station: Station) -> None:
    is_everywhere = host in ("0.0.0.0", "::")
    shown = "localhost" if is_everywhere else in_url(host)
    titles = ("Boardside is ready", "The second table is", "The third is", "The fourth is")
    for title, port, table in zip(titles, ports, station.tables, strict=False):
        print(f"{title} at http://{shown}:{port}/")
        for address in network_addresses() if is_everywhere else ():
            print(f"From a phone on this network: http://{address}:{port}/")
        pins = table.signals.status + (f" ({table.signals.fault})" if table.signals.fault else "")
        camera = "a stream" if "://" in table.setup.name else table.setup.name
        print(f"Camera: {camera}. Pins: {pins}.")
    print(f"Matches are kept in {station.data}.", flush=True)


def _introduce_https(ports: list[int], station: Station) -> None:
    print(f"Other devices sign in over HTTPS, on port {' and '.join(map(str, ports))}.")
    try:
        print_fingerprints(station.certificates.for_hosts(own_hosts()))
    except Refused as refusal:  # play can go on, from this machine and its buttons
        logging.getLogger(__name__).error("%s", refusal)
