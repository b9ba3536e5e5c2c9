"""`boardside solve race`."""

from argparse import Namespace

from tqdm import tqdm

from ai.halfgammon.table import build_table, open_table, table_path
from boardside.commands import DONE
from boardside.output import print_json
from rules.errors import BadInput
from rules.halfgammon.variants import HALF, VARIANTS, Variant
from rules.options import one_of


def run(args: Namespace) -> int:
    variant = VARIANTS[one_of("--variant", args.variant, tuple(VARIANTS))]
    given = [side is not None for side in (args.mover, args.opponent)]
    if given != [not args.build] * 2:
        raise BadInput("Give both --mover and --opponent, or --build alone.")
    if args.build:
        _build(variant, args.json)
        return DONE
    sides = variant.read_side("--mover", args.mover), variant.read_side("--opponent", args.opponent)
    from ai.halfgammon.solving import solve_race  # bad input need not wait for Numba

    value = solve_race(variant, *sides)
    if args.json:
        print_json({"win": value.win, "equity": value.equity, "states": variant.races})
    else:
        print(f"Playing for the win alone, the mover wins {value.win:.4%} of the time.")
        print(f"Playing for points, the mover expects {value.equity:+.6f}.")
        print(f"This is one of the {variant.races:,} races of {variant.name}.")
    return DONE


def _build(variant: Variant, as_json: bool) -> None:
    if variant != HALF:
        raise BadInput("Only half has a table. The other variants are solved on demand.")
    if not open_table(variant):
        with tqdm(total=variant.races, unit=" races", unit_scale=True) as bar:
            build_table(variant, bar.update)
    if as_json:
        print_json({"table": str(table_path(variant)), "states": variant.races})
    else:
        print(f"All {variant.races:,} races are in {table_path(variant)}.")
