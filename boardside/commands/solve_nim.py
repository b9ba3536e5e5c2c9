"""`boardside solve nim`."""

from argparse import Namespace
from typing import Any

from boardside.commands import DONE
from boardside.output import print_json
from rules.errors import BadInput
from rules.nim import theory
from rules.nim.position import FIGURES, VARIANT_NAMES, names, start, typed_list
from rules.options import one_of, whole_number
from rules.text import Text

_MOST_ROWS, _LONGEST_ROW = 1000, 10**18


def run(args: Namespace) -> int:
    variant = one_of("--variant", args.variant, tuple(VARIANT_NAMES))
    rows = typed_list("rows", " ".join(args.rows))
    if (args.most is not None) != (variant == "pile"):
        raise BadInput("--most and --variant pile go together.")
    moves: list[list[Any]]
    if variant in ("nim", "pile"):
        if args.without:
            raise BadInput("Stones are left out only of lines, the square and the triangle.")
        is_safe, moves = _by_count(_counts(rows), args.most, args.misere)
    else:
        is_safe, moves = _by_stone(variant, rows, args.without or "", args.misere)
    if args.json:
        print_json({"win": not is_safe, "moves": moves})
        return DONE
    print(f"The mover {'loses' if is_safe else 'wins'}, against best play.")
    for move in moves:
        print("  leave" if variant in ("nim", "pile") else "  take", *move)
    return DONE


def _counts(rows: list[str]) -> list[int]:
    if not 0 < len(rows) <= _MOST_ROWS:
        raise BadInput("Give 1 to {most} rows, such as 3 4 5.", most=_MOST_ROWS)
    return [whole_number(Text("A row"), row, 0, _LONGEST_ROW) for row in rows]


def _by_count(rows: list[int], most: str | None, misere: bool) -> tuple[bool, list[list[int]]]:
    if most is None:
        return theory.rows_are_safe(rows, misere), theory.winning_rows(rows, misere)
    if len(rows) > 1:
        raise BadInput("A single pile is one number.")
    pile = rows[0], whole_number("--most", most, 1, _LONGEST_ROW), misere
    return theory.pile_is_safe(*pile), [[left] for left in theory.winning_piles(*pile)]


def _by_stone(
    variant: str, rows: list[str], without: str, misere: bool
) -> tuple[bool, list[list[str]]]:
    asked = {"variant": variant, "without": without, "misere": misere}
    if variant in FIGURES and rows:
        raise BadInput("The {variant} takes no rows. Name what is gone with --without.", **asked)
    position = start(asked if variant in FIGURES else asked | {"rows": rows}, None)
    takes = theory.winning_takes(position.options, position.stones)
    return not takes, [names(take) for take in takes]
