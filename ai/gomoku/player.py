"""The computer as a gomoku player, at five levels, with its reasons in words."""

import os
import random
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from ai.gomoku import threats
from ai.gomoku.cell_scores import attack_score
from ai.gomoku.engine import Engine
from ai.gomoku.opening_play import opening_actions
from ai.gomoku.outside import EngineFailed, OutsideEngine
from ai.gomoku.position import Limits
from ai.gomoku.shapes import FIVE
from ai.gomoku.stones import stones_of
from ai.thinking import Advice, Brief
from rules.cells import Cell
from rules.gomoku.game import GOMOKU
from rules.gomoku.lines import other
from rules.gomoku.position import PASS, Position
from rules.text import Text

LEVELS = 5

# Levels 1 and 2 look at one point at a time. How often each notices an attack, and a four:
_ALERTNESS = {1: (0.25, 0.6), 2: (0.9, 1.0)}
_BLUR = {1: 1.6, 2: 0.4}  # how far each misjudges a point, in powers of e
_SIGHT = 2  # how many steps from a stone they look
# The others search. Their limits, and how far their evaluation errs:
_SEARCHES = {3: (Limits(nodes=400, depth=2), 850), 4: (Limits(nodes=600), 150), 5: (Limits(), 4)}
_THREADS = 2 if (os.cpu_count() or 1) >= 4 else 1  # the camera and the panel keep two cores
_PROOF_NODES = 30_000
_MOST_SHOWN = 11  # points of a winning line


def warm_up() -> None:
    """Importing this module compiled the engine, or loaded it from the cache."""
    _engine("freestyle", 15)


def choose(state: Position, brief: Brief) -> Advice:
    """Everything that the person to act does before the other acts."""
    engine = _engine(state.options.rule, state.options.size)
    brief = replace(brief, level=min(max(brief.level, 1), LEVELS))
    chance = random.Random(f"{brief.seed} {stones_of(state)}")
    actions: list[str] = []
    reasons: list[Text] = []
    person = _person(state)
    while not state.outcome and _person(state) == person:
        engine.set_up(stones_of(state))
        if state.steps:  # a turn of an opening has up to three parts
            limits = _prepare(engine, state, replace(brief, seconds=brief.seconds / 3))
            advice = opening_actions(engine, state, limits, chance)
        else:
            advice = _stone(engine, state, brief, chance)
        for action in advice.actions:
            state = GOMOKU.apply(state, action).state
        actions += advice.actions
        reasons += advice.reasons
    return Advice(tuple(actions), tuple(dict.fromkeys(reasons)))


@lru_cache(maxsize=1)
def _engine(rule: str, size: int) -> Engine:
    return Engine(rule, size, size, threads=_THREADS)


def _person(state: Position) -> bool:
    return (state.actor == "black") != state.is_swapped


def _prepare(engine: Engine, state: Position, brief: Brief) -> Limits:
    limits, noise = _SEARCHES[max(brief.level, 3)]
    engine.limit_table(1 << 24 if brief.level == LEVELS else 1 << 16)
    engine.forget()  # or a gentle level would remember what a hint found
    engine.set_style(state.to_move, brief.aggression, noise, brief.seed)
    return replace(limits, seconds=brief.seconds, should_stop=brief.should_stop)


def _stone(engine: Engine, state: Position, brief: Brief, chance: random.Random) -> Advice:
    if all(engine.is_forbidden(cell, state.to_move) for cell in engine.empty_cells()):
        return Advice((PASS,), (Text("Every empty point is forbidden, so black passes."),))
    outlook: list[Text] = []
    if brief.engine:
        move, outlook = _from_outside(engine, state, brief)
    elif brief.level in _ALERTNESS:
        move = _at_a_glance(engine, state, brief, chance)
    elif brief.level < LEVELS:
        move = engine.think(state.to_move, _prepare(engine, state, brief)).move
    else:
        move, outlook = _strongest(engine, state, _prepare(engine, state, brief))
    reasons = [*threats.purposes(state, GOMOKU.apply(state, str(move)).state), *outlook]
    return Advice((str(move),), tuple(reasons or [_quiet_purpose(engine, state, move)]))


def _from_outside(engine: Engine, state: Position, brief: Brief) -> tuple[Cell, list[Text]]:
    """The protocol has no pass, so after one an engine may refuse the board or mistake its side."""
    with suppress(*[EngineFailed] if state.passes else []):
        with OutsideEngine(brief.engine, brief.should_stop) as outside:
            outside.new_game(state, brief.seconds)
            move = outside.move(state)
        if not (state.passes and engine.is_forbidden(move, state.to_move)):
            return move, []
    move = engine.think(state.to_move, _prepare(engine, state, replace(brief, level=LEVELS))).move
    return move, [Text("The other engine did not follow the pass, so Boardside chose this move.")]


def _at_a_glance(engine: Engine, state: Position, brief: Brief, chance: random.Random) -> Cell:
    colour, rival = state.to_move, other(state.to_move)
    if fives := engine.cells_with(FIVE, colour):
        return fives[0]
    is_alert = chance.random() < _ALERTNESS[brief.level][engine.threats(rival) >= FIVE]
    caution = 0.8 / brief.aggression if is_alert else 0

    def appeal(cell: Cell) -> tuple[bool, bool, float, int, float]:
        worth = attack_score(engine, cell, colour) + caution * attack_score(engine, cell, rival)
        steps = state.steps_from_play(cell)
        return (
            not engine.is_forbidden(cell, colour),
            is_alert and engine.threat(cell, rival) == FIVE,
            (steps <= _SIGHT) * worth * chance.lognormvariate(0, _BLUR[brief.level]),
            -steps,  # with no shape to see, a beginner plays beside a stone
            chance.random(),
        )

    return max(engine.empty_cells(), key=appeal)


def _strongest(engine: Engine, state: Position, limits: Limits) -> tuple[Cell, list[Text]]:
    colour, proving = state.to_move, Limits(nodes=_PROOF_NODES, should_stop=limits.should_stop)
    if line := engine.win_by_fours(colour, proving):
        wins = Text("It wins by fours: {line}.", line=_shown(line))
        return line[0], [wins] if len(line) > 3 else []
    thought = engine.think(colour, limits)
    if not thought.is_decided:
        return thought.move, []
    if thought.score < 0:
        return thought.move, [
            Text("Against the best play the game is lost. This holds out longest.")
        ]
    line = engine.win_by_threats(colour, proving)
    if line and line[0] == thought.move:
        return line[0], [Text("It wins by threes and fours: {line}.", line=_shown(line))]
    return thought.move, [Text("It leads to a forced win.")]


def _shown(line: list[Cell]) -> str:
    return threats.named(line[:_MOST_SHOWN]) + " …" * (len(line) > _MOST_SHOWN)


def _quiet_purpose(engine: Engine, state: Position, move: Cell) -> Text:
    ours, theirs = (attack_score(engine, move, c) for c in (state.to_move, other(state.to_move)))
    if theirs > ours:
        return Text("{point} takes a point that the other side could build on.", point=move)
    return Text("{point} builds lines to attack from later.", point=move)
