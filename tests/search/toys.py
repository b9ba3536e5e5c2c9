"""Small games whose answers are known, or cheap to work out in full."""

from random import Random
from typing import NamedTuple

from ai.search.problem import Problem
from rules.game import DrawDue, Game, Outcome, Played
from rules.text import Text

SIDES = ("x", "o")
_LINES = ("012", "345", "678", "036", "147", "258", "048", "246")


def toy(start, after, actions, to_move, winner, draw_sides=lambda state: 0):
    return Game(
        name="toy",
        version=1,
        sides=SIDES,
        start=lambda options, position: start,
        options=lambda state: {},
        apply=lambda state, action: Played(after(state, action), (action,), ({"call": action},)),
        legal_actions=lambda state: [] if winner(state) else actions(state),
        to_move=lambda state: None if winner(state) else to_move(state),
        draw_due=lambda state: ((n := draw_sides(state)) and DrawDue(n, "", Text(""))) or None,
        outcome=lambda state: ((side := winner(state)) and Outcome(side, "")) or None,
        summary=lambda state: {},
        explain=lambda call: Text(""),
        describe=lambda action: None,
    )


def _mark(board):
    return SIDES[board.count(".") % 2 == 0]


def _three_in_a_row(board):
    for a, b, c in _TRIPLES:
        if board[a] == board[b] == board[c] != ".":
            return board[a]
    return None if "." in board else "draw"


_TRIPLES = [tuple(map(int, line)) for line in _LINES]
NOUGHTS = toy(
    "." * 9,
    lambda board, at: board[: int(at)] + _mark(board) + board[int(at) + 1 :],
    lambda board: [str(at) for at in range(9) if board[at] == "."],
    _mark,
    _three_in_a_row,
)


class Spot(NamedTuple):
    mover: str = "x"
    leads_to: tuple = ()
    value: float = 0
    winner: str | None = None
    is_draw: bool = False


def maze(spots, has_key=True, payoff=None):
    """A game drawn as a graph. A state is a key of `spots`; action n takes the nth way out."""
    game = toy(
        next(iter(spots)),
        lambda at, action: spots[at].leads_to[int(action.split()[-1]) - 1],
        lambda at: [str(way + 1) for way in range(len(spots[at].leads_to))],
        lambda at: spots[at].mover,
        lambda at: spots[at].winner,
        lambda at: len(spots[at].leads_to) if spots[at].is_draw else 0,
    )
    key = (lambda at: at) if has_key else None
    return Problem(game, lambda at: spots[at].value, payoff, key)


def random_spots(seed, layers=8, width=7, chance=0.0):
    """Layers full of transpositions, early endings, ties, and sides that move twice running."""
    rng, spots = Random(seed), {}
    for layer in range(layers + 1):
        is_draw = layer > 0 and rng.random() < chance
        for place in range(width):
            is_over = layer == layers or (layer > 1 and rng.random() < 0.08)
            spots[layer, place] = Spot(
                rng.choice(SIDES),
                tuple((layer + 1, to) for to in rng.sample(range(width), rng.randint(1, 4))),
                rng.randint(-9, 9),
                rng.choice((*SIDES, "draw")) if is_over else None,
                is_draw,
            )
    return spots
