"""`boardside pins`."""

from argparse import Namespace

from boardside.commands import DONE
from rules.errors import BadInput
from web_panel.access import Pins


def run(args: Namespace) -> int:
    if not args.data.is_dir():
        raise BadInput("{folder} is not a data folder. Name it with --data.", folder=args.data)
    pins = Pins(args.data)
    if args.reset:
        pins.reset()
    print_pins(pins)
    return DONE


def print_pins(pins: Pins) -> None:
    for role, pin in pins.all().items():
        print(f"The {role}'s PIN is {pin}", flush=True)
