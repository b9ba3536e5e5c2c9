"""A position as the compiled code reads it: one NumPy record, passed by pointer.

A *side* is ATTACK or DEFENCE, and a *piece* is a player's place in the order in which his side
walks. A shot's *value* is its expected points, times the favour of a two or a three at this score.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ai.basketball.court_tables import ANY_RANGE, SPOTS, ZONE, court_tables, spot_of
from ai.basketball.stakes import plain_favour
from ai.basketball.worth import POSSESSION, TENTHS, worth_table
from ai.compiling import Function, compile_now
from rules.basketball.court import CELLS, Court, Team
from rules.basketball.movement import collided_with
from rules.basketball.possession import stays_in_key
from rules.basketball.state import State
from rules.cells import Cell

ATTACK, DEFENCE = 0, 1

_FLAG = np.uint8  # Numba cannot nest an array of booleans in a record
Model = Any  # a record of the type _FIELDS
_FIELDS = np.dtype(
    [
        # The court, as the attackers face it.
        *((name, _FLAG, SPOTS) for name in ("on_court", "standable", "front", "key", "three")),
        ("from_basket", np.int64, SPOTS),
        ("behind_backboard", _FLAG, SPOTS),
        ("in_range", np.int16, (SPOTS, ANY_RANGE + 1)),
        ("duel", np.int8, (SPOTS, SPOTS)),
        # The rules.
        *((name, np.bool_) for name in ("direct", "lobs", "backcourt", "collisions", "guard_once")),
        ("rebounds", np.bool_),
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
        # Marking, which matters while the attackers can still walk before they shoot.
        ("foresight", np.float64),  # the weight of each attacker's duel with his marker
        ("matching", np.float64, 32),  # by set of defenders, their duels with as many attackers
        # The search for a reply, as `replies` describes it.
        ("bar", np.float64),
        ("least_tenths", np.int64, (2, 2, 6, 6)),  # above the bar; indexed as `worth` is
        *((name, np.int64, 5) for name in ("floor", "inside", "ring")),  # windows
        ("usable", np.int64, 5),  # the cells of each attacker's zone that the ball may go to
        ("placed", np.int64, 5),
        ("ours", np.int64),  # attackers placed for the rebound
        ("allowed", np.int64, (6, 5)),  # by depth and defender, where he may still end
        *((name, np.int64, (6, 5 * 25)) for name in ("tries", "effects")),  # by depth
        ("harms", np.int64, (5, 5)),  # by attacker and defender, what spoils his shot
        ("cuts", np.int64, (5, 5)),  # by attacker and defender, what stops the passes to him
        ("minds_lanes", np.bool_),
        ("work", np.int64),
        ("work_limit", np.int64),
        # The best found so far.
        ("plan", np.int64, (2, 5)),
        ("plan_ball", np.int64),
        ("plan_is_lob", np.bool_),
        ("plan_score", np.float64),
        ("plan_points", np.float64),
        ("plan_value", np.float64),
        ("reply", np.int64, 5),
        ("walk", np.int64, 5),  # the one that the attackers are changing
        ("walk_ball", np.int64),
        ("effort", np.float64),  # the work that it took to answer
        ("random", np.int64),
    ],
    align=True,
)
_RECORD = np.dtype((np.record, _FIELDS))  # with its fields as attributes

_SOURCES = ("court_tables", "model", "ball", "walking", "planning", "replies", "outplaying")
_COMPILED = [Path(__file__).with_stem(name) for name in _SOURCES]


def compiled(function: Function) -> Function:
    return compile_now(function, _FIELDS, _COMPILED)


def inner(function: Function) -> Function:
    """Quicker to compile, for a function that only compiled code may call."""
    return compile_now(function, _FIELDS, _COMPILED, no_cpython_wrapper=True)


def line_up(state: State, team: Team) -> list[str]:
    """The usual walking order. A thrower-in may not step until he has thrown, so he is last."""
    return sorted(state.team(team), key=lambda name: name == state.thrower)


def model_of(
    state: State, names: Sequence[Sequence[str]], seed: int, possession: float = POSSESSION
) -> Model:
    """`names` gives each side's pieces in walking order."""
    options = state.options
    empty = _empty_court(options.court, state.offence, options.apron)
    model = np.frombuffer(bytearray(empty), _RECORD)[0]
    model.rebounds = options.rebound
    model.direct, model.lobs, model.backcourt = options.direct_pass, options.lob, options.backcourt
    model.collisions, model.guard_once = options.collisions, options.double_guard == "max"
    model.worth, model.favour = worth_table(options, possession), plain_favour(state)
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


@lru_cache(maxsize=4)
def _empty_court(court: Court, offence: Team, has_apron: bool) -> bytes:
    empty = np.zeros(1, _FIELDS)
    for name, table in court_tables(court, offence, has_apron).items():
        empty[name] = table
    return empty.tobytes()
