"""What may be taken in a turn, and how it is written."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.cells import Cell
from rules.nim.position import Options, Position, Stones, in_order, names, row_of
from rules.text import Text

_DIRECTIONS = {"square": ((1, 0), (0, 1)), "triangle": ((1, 0), (0, 1), (1, 1))}
RULES = {
    "nim": Text("Take any number of stones from one row."),
    "pile": Text("Take 1 to {most} stones."),
    "lines": Text("Take any stones that are side by side in one line."),
    "square": Text("Take any stones that are side by side in one row or column."),
    "triangle": Text("Take any stones that are side by side in one straight line."),
}


@dataclass(frozen=True)
class Fault:
    """is_final: taking more stones could not put it right."""

    kind: str
    text: Text
    is_final: bool = True


def rule_of(options: Options) -> Text:
    return Text(RULES[options.variant].template, most=options.most)


def aim_of(options: Options) -> Text:
    return Text("The last stone loses.") if options.misere else Text("The last stone wins.")


def takes(options: Options, stones: Stones) -> list[Stones]:
    """Where only the count matters, a take is from the end of its row."""
    if not options.is_by_count:
        return list(dict.fromkeys(runs(options.variant, stones)))
    is_pile = options.variant == "pile"
    rows = [in_order(stones)] if is_pile else [row_of(stones, n) for n in range(len(options.rows))]
    most = options.most if is_pile else len(stones)
    return [frozenset(row[-n:]) for row in rows for n in range(1, min(most, len(row)) + 1)]


def runs(variant: str, stones: Stones) -> Iterator[Stones]:
    """Every unbroken stretch of stones along a line, single stones more than once."""
    for first in in_order(stones):
        for direction in _DIRECTIONS.get(variant, ((1, 0),)):
            run, stone = frozenset[Cell](), first
            while stone in stones:
                run, stone = run | {stone}, stone.shifted(*direction)
                yield run


def closed_up(options: Options, stones: Stones) -> Stones:
    """Where only the count matters, the same stones with no gaps between them."""
    if options.variant == "pile":
        return frozenset(in_order(options.stones)[: len(stones)])
    if options.variant == "nim":
        return frozenset(Cell(row_of(stones, one.rank).index(one), one.rank) for one in stones)
    return stones


def fault_in(position: Position, taken: Stones) -> Fault | None:
    """What is wrong with taking these, which must be some of the position's stones."""
    options = position.options
    if options.variant == "pile":
        text = Text(
            "Too many: {count} taken, and {most} is the most.", count=len(taken), most=options.most
        )
        return Fault("too_many", text) if len(taken) > options.most else None
    first, *_, last = in_order(taken) * 2
    whole_run = next((run for run in _lines(options, first, last) if taken <= run), None)
    if whole_run is None and options.variant in _DIRECTIONS:
        return Fault("two_rows", Text("Those stones are not in one straight line."))
    if whole_run is None:
        return Fault("two_rows", Text("Stones were taken from two rows: one row a turn."))
    if options.is_by_count or taken == whole_run:
        return None
    text = Text("Those stones have a gap between them: take only stones that are side by side.")
    return Fault("gap", text, is_final=not whole_run <= position.stones)


def _lines(options: Options, first: Cell, last: Cell) -> Iterator[Stones]:
    """All the places from `first` to `last`, if they are on one line."""
    length = first.distance(last)
    for files, ranks in _DIRECTIONS.get(options.variant, ((1, 0),)):
        if first.shifted(files * length, ranks * length) == last:
            yield frozenset(first.shifted(files * n, ranks * n) for n in range(length + 1))


def spell(options: Options, taken: Stones) -> str:
    if options.variant == "pile":
        return f"take {len(taken)}"
    if options.variant == "nim":
        return f"take {len(taken)} from {min(taken).rank + 1}"
    return " ".join(["take", *names(taken)])
