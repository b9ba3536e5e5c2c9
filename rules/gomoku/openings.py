"""Opening protocols, which take away black's advantage. Each is a list of steps."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.cells import Cell
from rules.errors import Refused
from rules.gomoku.position import COLOUR_NAMES, Position, Step
from rules.text import Text

MOST_FIFTH_MOVES, TARAGUCHI_FIFTH_MOVES = 8, 10

_FIFTH_MOVES = (Step("offer", "black"), Step("choose", "white"))
PROTOCOLS: dict[str, tuple[Step, ...]] = {
    "none": (),
    "pro": (
        Step("stone", "black", furthest=0),
        Step("stone", "white"),
        Step("stone", "black", nearest=3),
    ),
    "swap2": (*[Step("stone", "black")] * 3, Step("swap_or_add", "white")),
    "soosyrv-8": (
        *(Step("stone", "black", furthest=steps) for steps in range(3)),
        Step("swap", "white"),
        Step("stone", "white"),
        Step("count", "white"),
        Step("swap", "black"),
        *_FIFTH_MOVES,
    ),
    "taraguchi-10": (
        Step("stone", "black", furthest=0),
        Step("swap", "white"),
        Step("stone", "white", furthest=1),
        Step("swap", "black"),
        Step("stone", "black", furthest=2),
        Step("swap", "white"),
        Step("stone", "white", furthest=3),
        Step("swap_or_ten", "black"),
    ),
}
_AFTER_ADD = (*[Step("stone", "white")] * 2, Step("swap", "black"))
_AFTER_FOURTH_SWAP = (Step("stone", "black", furthest=4), Step("swap", "white"))
_DECISIONS = {
    "swap": ("swap", "keep"),
    "swap_or_add": ("swap", "keep", "add"),
    "swap_or_ten": ("swap", "keep", "ten"),
    "count": tuple(f"count {number}" for number in range(1, MOST_FIFTH_MOVES + 1)),
}
# The eight ways to turn or mirror an offset.
SYMMETRIES: tuple[Callable[[int, int], tuple[int, int]], ...] = (
    lambda x, y: (x, y),
    lambda x, y: (-x, y),
    lambda x, y: (x, -y),
    lambda x, y: (-x, -y),
    lambda x, y: (y, x),
    lambda x, y: (-y, x),
    lambda x, y: (y, -x),
    lambda x, y: (-y, -x),
)


def decisions(position: Position) -> tuple[str, ...]:
    """The choices due that put down no stone."""
    return _DECISIONS.get(position.steps[0].kind, ()) if position.steps else ()


def decide(position: Position, decision: str) -> Position:
    step, *later = position.steps
    if decision == "add":
        return replace(position, steps=_AFTER_ADD)
    if decision == "ten":
        return replace(position, steps=_FIFTH_MOVES, offers_due=TARAGUCHI_FIFTH_MOVES)
    if step.kind == "count":
        return replace(position, steps=tuple(later), offers_due=int(decision.split()[1]))
    steps = _AFTER_FOURTH_SWAP if step.kind == "swap_or_ten" else tuple(later)
    return replace(position, steps=steps, is_swapped=position.is_swapped != (decision == "swap"))


def is_due(position: Position, kind: str) -> bool:
    return position.steps[0].kind == kind if position.steps else kind == "stone"


def is_in_area(position: Position, point: Cell) -> bool:
    steps = point.distance(position.centre)
    return all(step.nearest <= steps <= step.furthest for step in position.steps[:1])


def after_stone(position: Position) -> Position:
    if not position.steps:
        return position
    return replace(position, steps=position.steps[1:], opening_moves=len(position.moves), offers=())


def offer(position: Position, point: Cell) -> Position:
    if twins := set(position.offers) & set(_equivalents(position, point)):
        raise Refused(
            "{point} makes the same shape as {twin}, which is already offered.",
            point=point,
            twin=min(twins),
        )
    offers = (*position.offers, point)
    is_complete = len(offers) == position.offers_due
    return replace(position, offers=offers, steps=position.steps[is_complete:])


def _equivalents(position: Position, point: Cell) -> Iterator[Cell]:
    """Where `point` goes under each symmetry of the stones' shape, wherever that lies."""
    for symmetry in SYMMETRIES:
        turned = {Cell(*symmetry(*stone)): colour for stone, colour in position.stones.items()}
        anchor, target = min(turned), min(position.stones)
        shift = target.file - anchor.file, target.rank - anchor.rank
        if {stone.shifted(*shift): colour for stone, colour in turned.items()} == position.stones:
            yield Cell(*symmetry(*point)).shifted(*shift)


def instruction(position: Position) -> Text:
    """What is to be done next."""
    step = position.steps[0] if position.steps else None
    facts = {"actor": COLOUR_NAMES[position.actor], "stone": _STONES[position.to_move]}
    if step is None:
        return Text("{actor} to move.", **facts)
    if step.kind != "stone":
        return Text(_INSTRUCTIONS[step.kind].template, count=position.offers_due, **facts)
    if step.furthest == 0:
        return Text("{actor} puts the first stone on {point}.", point=position.centre, **facts)
    if step.nearest:
        return Text("{actor} plays outside the central 5 by 5.", **facts)
    if step.furthest < position.options.size // 2:
        side = 2 * step.furthest + 1
        return Text("{actor} lays {stone} in the central {side} by {side}.", side=side, **facts)
    return Text("{actor} lays {stone} anywhere.", **facts)


_STONES = {"black": Text("a black stone"), "white": Text("a white stone")}
_INSTRUCTIONS = {
    "swap": Text("{actor} may swap colours, or keep them."),
    "swap_or_add": Text("{actor} may swap colours, keep them, or add two stones."),
    "swap_or_ten": Text("{actor} may swap colours, keep them, or offer ten fifth moves."),
    "count": Text("{actor} says how many fifth moves black must offer."),
    "offer": Text("{actor} offers {count} fifth moves, each a different shape."),
    "choose": Text("{actor} keeps one of the offered stones, and takes the others off."),
}
