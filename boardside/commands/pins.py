"""`boardside pins`."""

from argparse import Namespace
from pathlib import Path

from boardside.commands import DONE
from rules.errors import BadInput
from web_panel.access import Pins


def run(args: Namespace) -> int:
    pins = pins_in(args.data)
    if args.reset:
        pins.reset()
    print_pins(pins)
    return DONE


def pins_in(data: Path) -> Pins:
    if not data.is_dir():
        raise BadInput("{folder} is not a data folder. Name it with --data.", folder=data)
    return Pins(data)


def print_pins(pins: Pins) -> None:
    for role, pin in pins.all().items():
        print(f"The {role}'s PIN is {pin}", flush=True)
