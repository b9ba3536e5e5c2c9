"""The engine's picture of the board agrees with the rules."""

import json
import random

import pytest

from ai.gomoku import shapes
from ai.gomoku.engine import Engine
from ai.gomoku.position import Limits
from ai.gomoku.stones import stones_of
from ai.gomoku.threats import Threat, threats_of
from rules.gomoku import renju
from rules.gomoku.game import GOMOKU, winning_line
from rules.gomoku.lines import COLOURS
from rules.gomoku.position import RULES
from tests.engine.boards import crowded, engine_at, played
from tests.support import SHARED, needs_shared


def forbidden(engine, position):
    engine.set_up(stones_of(position))
    return [cell for cell in engine.empty_cells() if engine.is_forbidden(cell, "black")]


def test_forbidden_points_are_those_of_the_rules():
    engine, seen = Engine("renju", 9, 9), 0
    for seed in range(200):
        position = crowded(seed, "renju", black=0.2 + seed % 3 / 12, white=0.06)
        expected = renju.forbidden_points(position.stones, 9)
        assert forbidden(engine, position) == expected, seed
        seen += len(expected)
    assert seen > 500


@needs_shared
def test_forbidden_points_are_those_of_the_shared_cases():
    engine = Engine("renju", 15, 15)
    for case in map(json.loads, (SHARED / "gomoku/forbidden.jsonl").read_text().splitlines()):
        record = case["record"]
        start = GOMOKU.start(record["options"], record.get("start"))
        found = forbidden(engine, GOMOKU.apply_all(start, record["actions"]).state)
        assert set(map(str, found)) == set(case["expect"]["forbidden"]), case["name"]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [9, 20])
def test_fives_are_those_of_the_rules(rule, size):
    engine, seen = Engine(rule, size, size), 0
    for seed in range(1600 // size**2):
        position = crowded(seed, rule, size, black=0.36, white=0.36)
        engine.set_up(stones_of(position))
        for colour in COLOURS:
            wins = {
                cell
                for cell in engine.empty_cells()
                if winning_line({**position.stones, cell: colour}, rule, cell)
            }
            assert set(engine.cells_with(shapes.FIVE, colour)) == wins
            seen += len(wins)
    assert seen > 10


@pytest.mark.parametrize("rule", ["freestyle", "standard"])
def test_the_engine_and_the_words_see_the_same_threats(rule):
    bits = {
        Threat.THREE: shapes.THREE,
        Threat.FOUR: shapes.FOUR | shapes.FOUR_PLUS,
        Threat.DOUBLE_THREE: shapes.DOUBLE_THREE,
        Threat.FOUR_THREE: shapes.FOUR_THREE,
        Threat.DOUBLE_FOUR: shapes.UNSTOPPABLE,
        Threat.OPEN_FOUR: shapes.UNSTOPPABLE,
        Threat.FIVE: shapes.FIVE,
    }
    engine, kinds = Engine(rule, 9, 9), set()
    for seed in range(60):
        position = crowded(seed, rule, black=0.22, white=0.08)
        engine.set_up(stones_of(position))
        said = threats_of(position, "black")
        for cell in engine.empty_cells():
            seen, expected = engine.threat(cell, "black"), bits.get(said.get(cell), shapes.QUIET)
            # To the engine, a line that can become x.xxx.x is as good as an open three.
            is_richer = seen > expected and shapes.OPEN_THREE in engine.line_shapes(cell, "black")
            assert (seen or shapes.QUIET) & expected or is_richer, (seed, cell)
        kinds |= set(said.values())
    assert kinds == set(bits)


def test_stones_laid_and_lifted_leave_the_same_thought_as_a_fresh_board():
    position = played("h8 i9 k6 g9 k9")
    used, chance = engine_at(position), random.Random(1)
    for _ in range(30):
        for cell in chance.sample(used.empty_cells(), 9):
            used.place(cell, chance.choice(COLOURS))
        used.think("white", Limits(nodes=50))
        used.set_up(stones_of(position)[: chance.randrange(6)])
    used.set_up(stones_of(position))
    used.forget()
    limits = Limits(nodes=5000)
    assert used.think("white", limits) == engine_at(position).think("white", limits)
