"""The formation study: how black should play from a position, and how often it wins."""

import random
from statistics import fmean
from typing import NamedTuple

from ai.gomoku.cell_scores import attack_score, position_score
from ai.gomoku.engine import Engine
from ai.gomoku.position import Limits
from ai.gomoku.shapes import FIVE
from ai.gomoku.stones import stones_of
from ai.search.elo import Score
from games.gomoku.analysis.findings import LINE_MOVES, Heat, Line, Question, Study
from games.gomoku.analysis.progress import Progress, advance
from rules.cells import Cell
from rules.gomoku.lines import Colour, other

_LINE_LIMITS = Limits(nodes=100_000)
_PROOF_LIMITS = Limits(nodes=150_000)
_PROOF_NODES_IN_ALL = 3_000_000
_GAME_LIMITS = Limits(nodes=500)
_NOISE = 120  # how far the simulated players misjudge, which is what makes their games differ
_LINE_SHARE = 0.05  # of the progress bar
_FEWEST_PLOTTED = 0.1  # the mean stops where fewer of the games than this go on


class _Game(NamedTuple):
    winner: Colour | None
    moves: tuple[Cell, ...]
    scores: tuple[int, ...]  # at the start, and after each of black's moves but a five

    @property
    def slope(self) -> float:
        return (self.scores[-1] - self.scores[0]) / max(len(self.scores) - 1, 1)


def study(progress: Progress, question: Question) -> Study:
    position, size = question.position, question.position.options.size
    engine = Engine(position.options.rule, size, size)
    engine.limit_table(1 << 22)
    stones = stones_of(position)
    engine.set_up(stones)
    heat = {
        cell: Heat(attack_score(engine, cell, "black"), attack_score(engine, cell, "white"))
        for cell in engine.empty_cells()
    }
    line = _proven_line(engine, position.to_move) or _best_line(engine, question)
    engine.limit_table(1 << 17)
    games, seeds = [], random.Random(question.seed)
    for played in range(question.games):
        advance(progress, _LINE_SHARE + (1 - _LINE_SHARE) * played / question.games)
        engine.set_up(stones)
        games.append(_simulated(engine, question, seeds.getrandbits(62)))
    return _summed_up(question, heat, line, games)


def _proven_line(engine: Engine, mover: Colour) -> Line | None:
    """With white to move, every one of its moves is tried."""
    if mover == "black":
        moves = _proof(engine)
        return Line(tuple(moves), True, 1) if moves else None
    if engine.threats("white") & FIVE:
        return None
    longest: list[Cell] = []
    nodes = 0
    for reply in dict.fromkeys((*engine.likely_moves("white"), *engine.empty_cells())):
        engine.place(reply, "white")
        moves = _proof(engine)
        engine.lift()
        nodes += engine.nodes
        if not moves or nodes > _PROOF_NODES_IN_ALL:
            return None
        longest = max(longest, [reply, *moves], key=len)
    return Line(tuple(longest), True, 1)


def _proof(engine: Engine) -> list[Cell] | None:
    return engine.win_by_fours("black", _PROOF_LIMITS) or engine.win_by_threats(
        "black", _PROOF_LIMITS
    )


def _best_line(engine: Engine, question: Question) -> Line:
    colour, moves, chances = question.position.to_move, [], []
    for _ in range(2 * LINE_MOVES - (colour == "black")):
        engine.set_style(colour, question.aggression if colour == "black" else 1)
        thought = engine.think(colour, _LINE_LIMITS)
        moves.append(thought.move)
        chances.append(thought.chance if colour == "black" else 1 - thought.chance)
        if _play(engine, thought.move, colour) or len(engine.stones) == len(engine.cells):
            break
        colour = other(colour)
    return Line(tuple(moves), False, chances[0])


def _play(engine: Engine, move: Cell, colour: Colour) -> Colour | None:
    """The winner, if the move ends the game."""
    is_five, is_foul = engine.threat(move, colour) == FIVE, engine.is_forbidden(move, colour)
    engine.place(move, colour)
    return colour if is_five else other(colour) if is_foul else None


def _simulated(engine: Engine, question: Question, seed: int) -> _Game:
    colour, winner, moves = question.position.to_move, None, []
    scores = [position_score(engine, question.aggression)]
    engine.forget()
    while not winner and len(engine.stones) < len(engine.cells):
        engine.set_style(colour, question.aggression if colour == "black" else 1, _NOISE, seed)
        moves.append(engine.think(colour, _GAME_LIMITS).move)
        winner = _play(engine, moves[-1], colour)
        if colour == "black" and not winner:
            scores.append(position_score(engine, question.aggression))
        colour = other(colour)
    return _Game(winner, tuple(moves), tuple(scores))


def _summed_up(question: Question, heat: dict[Cell, Heat], line: Line, games: list[_Game]) -> Study:
    won = sorted((game for game in games if game.winner == "black"), key=lambda g: len(g.moves))
    draws = sum(game.winner is None for game in games)
    columns = (
        [game.scores[move] for game in games if move < len(game.scores)]
        for move in range(max(len(game.scores) for game in games))
    )
    return Study(
        question,
        heat,
        line,
        Score(len(won), draws, len(games) - len(won) - draws),
        different_games=len({game.moves for game in games}),
        lengths=tuple(len(game.scores) for game in won),
        slopes=tuple(game.slope for game in games),
        mean_scores=tuple(
            round(fmean(scores))
            for scores in columns
            if len(scores) >= _FEWEST_PLOTTED * len(games)
        ),
        typical_scores=won[len(won) // 2].scores if won else (),
    )
