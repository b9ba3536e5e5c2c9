"""How checkers move. A *step* is one checker and one die; a *play* is a whole turn's steps."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.halfgammon.variants import OFF, Side, Variant

Dice = tuple[int, ...]


class Sides(NamedTuple):
    mover: Side
    other: Side


class Step(NamedTuple):
    start: int
    end: int
    die: int


def steps(variant: Variant, mover: Side, other: Side, die: int) -> Iterator[Step]:
    """What one die allows, whatever the other could then do. In a race `other` may be empty."""
    rear = mover[0]
    for start in (rear,) if rear == variant.bar else dict.fromkeys(mover):
        if start > die:
            if other.count(variant.facing(start - die)) < 2:
                yield Step(start, start - die, die)
        elif start != OFF and rear <= variant.home and start in (die, rear):
            yield Step(start, OFF, die)


def moved(side: Side, start: int, end: int) -> Side:
    points = list(side)
    points[side.index(start)] = end
    points.sort(reverse=True)
    return tuple(points)


def after(variant: Variant, sides: Sides, step: Step) -> Sides:
    mover, other = sides
    if step.end != OFF and (blot := variant.facing(step.end)) in other:
        other = moved(other, blot, variant.bar)
    return Sides(moved(mover, step.start, step.end), other)


def without(dice: Dice, die: int) -> Dice:
    return dice[1:] if dice[0] == die else dice[:-1]


def plays(variant: Variant, sides: Sides, dice: Dice) -> dict[Sides, tuple[Step, ...]]:
    """Each position that the turn may end in, and one way there. With no move it is `sides`.

    As many dice as possible must be used, and the higher if only one can be.
    """
    reached: dict[tuple[Sides, Dice], tuple[Step, ...]] = {(sides, dice): ()}
    won: dict[Sides, tuple[Step, ...]] = {}
    while further := {
        (after(variant, now, step), without(left, die)): (*play, step)
        for (now, left), play in reached.items()
        for die in dict.fromkeys(left)
        for step in steps(variant, *now, die)
    }:
        reached = further
        won = {now: play for (now, _), play in reached.items() if now.mover[0] == OFF} | won
    least_left = min(left for _, left in reached)
    return {now: play for (now, left), play in reached.items() if left == least_left} | won


def legal_steps(variant: Variant, sides: Sides, dice: Dice) -> list[Step]:
    """The steps that begin a play, lower die first."""
    unused = {
        step: _unused(variant, after(variant, sides, step), without(dice, die))
        for die in sorted(set(dice))
        for step in steps(variant, *sides, die)
    }
    return [step for step in unused if unused[step] == min(unused.values())]


def _unused(variant: Variant, sides: Sides, dice: Dice) -> Dice:
    """The least that need be left unplayed of one die, or of several alike."""
    while dice and (step := next(steps(variant, *sides, dice[0]), None)):
        sides, dice = after(variant, sides, step), dice[1:]
    return () if sides.mover[0] == OFF else dice
