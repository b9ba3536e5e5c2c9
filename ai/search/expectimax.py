"""Every line to a fixed depth, unpruned: plain negamax, with the mean taken at each draw."""

from collections.abc import Hashable
from statistics import fmean

from ai.search.problem import Problem, postponed
from rules.game import StateT


def expectimax(
    problem: Problem[StateT], state: StateT, depth: int, met: frozenset[Hashable] = frozenset()
) -> float:
    """The state's value to the mover. One whose key is in `met`, or comes again, is worth 0."""
    sign = problem.sign(state)
    if (final := problem.final_value(state)) is not None:
        return sign * final
    if problem.key:
        if (key := problem.key(state)) in met:
            return 0.0
        met |= {key}
    if depth == 0:
        return sign * problem.estimate(state)
    if draws := problem.draws(state):
        return fmean(_value_after(problem, state, draw, depth, met) for draw in draws)
    actions = problem.actions(state)
    return postponed(max(_value_after(problem, state, one, depth - 1, met) for one in actions))


def action_values(problem: Problem[StateT], state: StateT, depth: int) -> dict[str, float]:
    """Each action's exact value to the mover, best first. `depth` counts the action itself."""
    met = frozenset([problem.key(state)] if problem.key else [])
    values = {
        action: postponed(_value_after(problem, state, action, depth - 1, met))
        for action in problem.actions(state)
    }
    return dict(sorted(values.items(), key=lambda pair: -pair[1]))


def _value_after(
    problem: Problem[StateT], state: StateT, action: str, depth: int, met: frozenset[Hashable]
) -> float:
    after = problem.after(state, action)
    return problem.sign(state) * problem.sign(after) * expectimax(problem, after, depth, met)
