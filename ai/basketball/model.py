"""A position as the compiled code reads it: one NumPy record, passed by pointer.

A *spot* is a cell's number on the court with a margin of two. A *side* is ATTACK or DEFENCE, and a
*piece* is a player's place in the order in which his side walks.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ai.basketball.worth import TENTHS, worth_table
from ai.compiling import Function, compile_now
from rules.basketball.clock import mark_of
from rules.basketball.court import CELLS, FILES, Team
from rules.basketball.movement import collided_with
from rules.basketball.possession import stays_in_key
from rules.basketball.state import State
from rules.cells import Cell

ATTACK, DEFENCE = 0, 1
STRIDE = 16
SPOTS = (FILES + 4) * STRIDE
NOWHERE = 0  # a corner of the margin
ZONE = np.array([file * STRIDE + rank for file in (-1, 0, 1) for rank in (-1, 0, 1)])
WITHIN_TWO = np.array([file * STRIDE + rank for file in range(-2, 3) for rank in range(-2, 3)])

_FLAG = np.uint8  # Numba cannot nest an array of booleans in a record
Model = Any  # a record of the type _FIELDS
_FIELDS = np.dtype(
    [
        # The court, as the attackers face it.
        *((name, _FLAG, SPOTS) for name in ("on_court", "standable", "front", "key", "three")),
        ("from_basket", np.int64, SPOTS),
        ("behind_backboard", _FLAG, SPOTS),
        # The rules.
        *((name, np.bool_) for name in ("direct", "lobs", "backcourt", "collisions", "guard_once")),
        ("worth", np.float64, (2, TENTHS, 2, 2, 6, 6)),
        ("favour", np.float64, 2),  # how much a two and a three matter at this score
        ("handicap", np.int64, 5),
        # The position.
        ("count", np.int64, 2),
        ("stands", np.int64, (2, 5)),
        ("reach", np.uint8, (2, SPOTS)),  # a bit for each piece whose zone holds the spot
        ("ball", np.int64),
        ("is_lobbed", np.bool_),
        ("is_throw_in", np.bool_),  # the thrower-in is the last attacker
        # Walks from `starts`.
        ("is_free", np.bool_),  # pieces go straight to any of their `ends`, as in a set-up
        ("starts", np.int64, (2, 5)),
        ("sub_steps", np.int64, (2, 5)),
        ("bumps", np.int64, (2, 5)),  # collisions so far in this team step
        ("must_leave_key", _FLAG, (2, 5)),
        ("ends", np.int64, (2, 5, len(CELLS))),
        ("end_count", np.int64, (2, 5)),
        ("by_way_of", np.int64, (2, 5)),
        # Where the ball can be played.
        ("is_reached", _FLAG, SPOTS),
        ("reached", np.int64, len(CELLS)),
        ("reached_count", np.int64),
        ("wanted", np.int64, 5 * len(ZONE)),
        ("came_from", np.int64, SPOTS),
        ("walked_before", np.int64, SPOTS),  # how many attackers had walked by then
        # The best shot, as last weighed.
        ("shooter", np.int64),
        ("shot_from", np.int64),
        ("shot_points", np.float64),
        ("shot_value", np.float64),  # its points, times their favour
        # The best found so far.
        ("plan", np.int64, (2, 5)),
        ("plan_ball", np.int64),
        ("plan_is_lob", np.bool_),
        ("plan_score", np.float64),
        ("plan_points", np.float64),
        ("plan_value", np.float64),
        ("reply", np.int64, 5),
        ("random", np.int64),
    ],
    align=True,
)

_COMPILED = [Path(__file__).with_stem(name) for name in ("model", "ball", "walking", "planning")]


def compiled(function: Function) -> Function:
    return compile_now(function, _FIELDS, _COMPILED)


def spot_of(cell: Cell) -> int:
    return (cell.file + 2) * STRIDE + cell.rank + 2


def cell_at(spot: int) -> Cell:
    return Cell(int(spot) // STRIDE - 2, int(spot) % STRIDE - 2)


def line_up(state: State, team: Team) -> list[str]:
    """The usual walking order. A thrower-in may not step until he has thrown, so he is last."""
    return sorted(state.team(team), key=lambda name: name == state.thrower)


def model_of(state: State, names: Sequence[Sequence[str]], seed: int) -> Model:
    """`names` gives each side's pieces in walking order."""
    options, model = state.options, np.zeros(1, _FIELDS).view(np.recarray)[0]
    _draw_court(model, state)
    model.direct, model.lobs, model.backcourt = options.direct_pass, options.lob, options.backcourt
    model.collisions, model.guard_once = options.collisions, options.double_guard == "max"
    model.worth, model.favour = worth_table(options), _favour(state)
    model.ball, model.is_lobbed = spot_of(state.ball_cell), state.is_lobbed
    model.is_throw_in, model.random = bool(state.thrower), seed % (2**31 - 2) + 1
    model.count, model.sub_steps = [len(team) for team in names], 2
    model.plan_score = -np.inf
    stands, reach, on_court = model.stands, model.reach, model.on_court
    for side, team in enumerate(names):
        for piece, name in enumerate(team):
            spot = stands[side, piece] = spot_of(state.players[name])
            reach[side, spot + ZONE] |= (
                on_court[spot] * on_court[spot + ZONE] * np.uint8(1 << piece)
            )
            if taken := state.walk_of(name)[1:]:
                model.sub_steps[side, piece] -= len(taken)
                model.bumps[side, piece] = sum(len(collided_with(state, name, at)) for at in taken)
    for piece, name in enumerate(names[ATTACK]):
        model.handicap[piece] = sum(options.handicap.get(to, 0) for to in (state.offence, name))
        model.must_leave_key[ATTACK, piece] = stays_in_key(state, state.walk_of(name))
    model.starts = model.plan = stands
    return model


def set_ends(model: Model, side: int, piece: int, cells: Iterable[Cell]) -> None:
    """Let a piece go straight to any of `cells`."""
    spots = [spot_of(cell) for cell in cells]
    model.is_free, model.end_count[side, piece] = True, len(spots)
    model.ends[side, piece, : len(spots)] = spots


def _draw_court(model: Model, state: State) -> None:
    court, is_red = state.options.court, state.offence == "red"
    files, ranks = np.indices((FILES + 4, STRIDE)) - 2
    last, basket = CELLS[-1], court.red_basket
    outside = np.maximum.reduce([-files, -ranks, files - last.file, ranks - last.rank])
    if not is_red:
        files = last.file - files
    model.on_court = (outside <= 0).ravel()
    model.standable = (outside <= state.options.apron).ravel()
    model.front = (files >= FILES // 2).ravel()
    model.behind_backboard = (files > basket.file).ravel()
    model.from_basket = np.maximum(abs(files - basket.file), abs(ranks - basket.rank)).ravel()
    for name, cells in ("key", court.red_key), ("three", court.red_two_point):
        area = np.zeros(SPOTS, np.bool_)
        area[[spot_of(cell) for cell in cells]] = True
        area = area if is_red else area.reshape(files.shape)[::-1].ravel()
        model[name] = ~area if name == "three" else area


def _favour(state: State) -> tuple[float, float]:
    """Near the end a third point may be wasted, or two may be too few."""
    options, ours, theirs = state.options, state.score[state.offence], state.score[state.defence]
    mark = mark_of(options, max(state.period, options.periods))
    if options.clock == "steps":
        is_last_shot = mark - state.team_steps_ended <= 3
        is_two_enough = is_last_shot and theirs - ours < 2
        if is_last_shot and theirs - ours == 3:
            return 0.1, 1
    else:
        is_two_enough = (mark + 1 if options.periods else options.target) - ours <= 2
    return 1, 2 / 3 if is_two_enough else 1
