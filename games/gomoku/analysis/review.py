"""The review of a game: black's chance after each move, and the mistakes."""

from itertools import cycle

from ai.gomoku.engine import Engine, Thought
from ai.gomoku.position import Limits
from ai.gomoku.stones import stones_of
from games.gomoku.analysis.findings import Mistake, Review
from games.gomoku.analysis.progress import Progress, advance
from rules.gomoku.lines import Colour, other
from rules.gomoku.position import PASS, Position

_LIMITS = Limits(nodes=100_000)
_MISTAKE = 0.2  # of the mover's chance
_BEHIND = 0.25
_LEAST_TO_BLAME = 0.05
_BETTER_LINE = 5


def review(progress: Progress, position: Position) -> Review:
    size, turns = position.options.size, position.turns
    engine = Engine(position.options.rule, size, size)
    engine.limit_table(1 << 24)
    engine.set_up(stones_of(position))
    first = other(position.to_move) if len(turns) % 2 else position.to_move
    played = list(zip(turns, cycle((first, other(first))), strict=False))
    chances, thoughts = [_last_chance(engine, position)], list[Thought]()
    # Backwards, so that each search knows what the game went on to show.
    for done, (cell, colour) in enumerate(reversed(played)):
        advance(progress, done / len(played))
        if cell != PASS:
            engine.lift()
        thoughts.insert(0, engine.think(colour, _LIMITS))
        own, kept = thoughts[0].chance, _for(colour, chances[0])
        chances.insert(0, _for(colour, kept if thoughts[0].move == cell else max(own, kept)))

    # An opening's stones are laid to make an even game, not to win it.
    choices = [
        Mistake(
            index + 1,
            colour,
            cell,
            thoughts[index].line[:_BETTER_LINE],
            _for(colour, chances[index]),
            _for(colour, chances[index + 1]),
        )
        for index, (cell, colour) in enumerate(played)
        if index >= position.opening_moves and thoughts[index].move != cell
    ]
    losing = _losing_move(position, choices, chances)
    mistakes = (one for one in choices if one.before - one.after >= _MISTAKE or one == losing)
    return Review(position, tuple(chances), tuple(mistakes), losing)


def _for(colour: Colour, chance: float) -> float:
    """Black's chance as `colour`'s, or the other way round."""
    return chance if colour == "black" else 1 - chance


def _last_chance(engine: Engine, position: Position) -> float:
    if position.outcome and position.outcome.end in ("five", "forbidden"):
        return float(position.outcome.winner == "black")
    if position.outcome and position.outcome.end in ("full", "passes"):
        return 0.5
    return _for(position.to_move, engine.think(position.to_move, _LIMITS).chance)


def _losing_move(
    position: Position, choices: list[Mistake], chances: list[float]
) -> Mistake | None:
    """Of the moves after which the loser stayed behind, the one that gave most away for good."""

    def best_later(move: Mistake) -> float:
        return max(_for(move.colour, later) for later in chances[move.number :])

    if position.outcome is None or position.outcome.winner == "draw":
        return None
    fatal = (
        move
        for move in choices
        if move.colour != position.outcome.winner
        and best_later(move) <= min(_BEHIND, move.before - _LEAST_TO_BLAME)
    )
    return max(fatal, key=lambda move: move.before - best_later(move), default=None)
