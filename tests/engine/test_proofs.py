"""Wins by fours and by threats, checked by the rules."""

import json
from dataclasses import replace

import pytest

from ai.gomoku import shapes
from ai.gomoku.engine import Engine
from ai.gomoku.position import Limits
from ai.gomoku.stones import stones_of
from ai.gomoku.threats import Threat, threats_of
from rules.cells import parse_cell
from rules.gomoku.game import GOMOKU, winning_line
from rules.gomoku.lines import DIRECTIONS, along, is_on_board, other
from rules.gomoku.position import RULES
from tests.engine.boards import BY_THREATS, after, crowded, engine_at, laid, played
from tests.support import SHARED, needs_shared

AMPLE = Limits(nodes=300_000)


def makes_five(position, colour, cell):
    stones, rule = {**position.stones, cell: colour}, position.options.rule
    is_free = cell not in position.stones and is_on_board(cell, position.options.size)
    return is_free and bool(winning_line(stones, rule, cell))


def assert_wins_by_fours(position, line):
    attacker, defender = position.to_move, other(position.to_move)
    suspects = [
        cell for cell, made in threats_of(position, defender).items() if made == Threat.FIVE
    ]
    for move in (parse_cell(str(name)) for name in line):
        if position.to_move == defender:
            assert makes_five(position, attacker, move), "the reply is not forced"
            assert not any(makes_five(position, defender, cell) for cell in suspects)
            # Only this stone can give the defender a new four.
            suspects = [along(move, way, steps) for way in DIRECTIONS for steps in range(-4, 5)]
        position = after(position, move)
    assert position.outcome.winner == attacker


@needs_shared
def test_every_shared_puzzle_replays_through_forced_replies_to_a_win(run_command, tmp_path):
    cases = [json.loads(line) for line in (SHARED / "gomoku/vcf.jsonl").read_text().splitlines()]
    (tmp_path / "all.jsonl").write_text("\n".join(json.dumps(case["record"]) for case in cases))
    answers = run_command("solve", "vcf", tmp_path / "all.jsonl", "--json").json
    for case, answer in zip(cases, answers, strict=True):
        assert answer["line"][0] in case["first_moves"], case["name"]
        record = case["record"]
        assert_wins_by_fours(GOMOKU.start(record["options"], record["start"]), answer["line"])


@pytest.mark.parametrize("rule", RULES)
def test_wins_by_fours_in_random_positions_are_real(rule):
    engine, long_wins = Engine(rule, 11, 11), 0
    for seed in range(150):
        position = crowded(seed, rule, 11, black=0.13, white=0.13)
        position = replace(position, to_move="white" if seed % 2 else "black")
        engine.set_up(stones_of(position))
        if line := engine.win_by_fours(position.to_move, AMPLE):
            assert_wins_by_fours(position, line)
            long_wins += len(line) > 5
    assert long_wins >= 5


def test_white_wins_by_a_four_that_black_may_not_block():
    position = laid("g8 f8 h9 h10 c3", "d4 e5 f6", "white", rule="renju")
    line = engine_at(position).win_by_fours("white", AMPLE)
    assert list(map(str, line)) == ["g7", "h8"]
    assert after(after(position, "g7"), "h8").outcome.end == "forbidden"


@pytest.mark.parametrize("rule", RULES)
def test_every_defence_that_is_left_out_loses_by_fours(rule):
    engine, checked = Engine(rule, 9, 9), 0
    for seed in range(400):
        engine.set_up(stones_of(crowded(seed, rule, black=0.11, white=0.11)))
        colour = "white" if seed % 2 else "black"
        theirs = engine.threats(other(colour))
        if not shapes.FOUR_THREE <= theirs < shapes.FIVE or engine.threats(colour) >= shapes.FIVE:
            continue
        tried = engine.likely_moves(colour)
        for cell in set(engine.empty_cells()) - set(tried) if len(tried) < 20 else ():
            if not engine.is_forbidden(cell, colour):
                engine.place(cell, colour)
                assert engine.win_by_fours(other(colour), AMPLE), (seed, cell)
                engine.lift()
                checked += 1
    assert checked > 1000


def test_a_win_by_threats_holds_against_every_reply():
    engine = engine_at(BY_THREATS)
    assert engine.win_by_fours("black", AMPLE) is None
    line = engine.win_by_threats("black", AMPLE)
    assert GOMOKU.apply_all(BY_THREATS, map(str, line)).state.outcome.winner == "black"
    engine.place(line[0], "black")
    for reply in engine.empty_cells():
        engine.place(reply, "white")
        assert engine.win_by_threats("black", AMPLE), reply
        engine.lift()


def test_an_even_opening_has_no_win_by_threats():
    assert engine_at(played("h8 h9 h11 i11 j9")).win_by_threats("white", AMPLE) is None


def test_solve_answers_each_record_in_step(run_command, tmp_path):
    records = [
        {"game": "gomoku", "actions": ["h8", "a1", "i8", "a3", "j8", "g8", "k8", "a5"]},
        {"game": "gomoku", "actions": ["h8"]},
        {"game": "gomoku", "actions": ["h8", "h8"]},
        {"game": "basketball", "actions": []},
    ]
    (tmp_path / "some.jsonl").write_text("\n".join(map(json.dumps, records)))
    done = run_command("solve", "vcf", tmp_path / "some.jsonl", "--json")
    assert done.json[:2] == [{"line": ["l8"]}, {"line": None}]
    assert "already a stone on h8" in done.json[2]["error"]
    assert "not a game of gomoku" in done.json[3]["error"]
    assert done.status == 2
