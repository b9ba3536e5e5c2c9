"""Counting lines of play, to check a game's rules against counts known from elsewhere."""

from ai.search.problem import Problem
from rules.game import Game, StateT


def perft(game: Game[StateT], state: StateT, depth: int) -> int:
    """How many sequences of exactly `depth` actions can be played. A draw counts as an action."""
    if depth == 0:
        return 1
    actions = Problem(game).draws(state) or game.legal_actions(state)
    if depth == 1:
        return len(actions)
    return sum(perft(game, game.apply(state, action).state, depth - 1) for action in actions)
