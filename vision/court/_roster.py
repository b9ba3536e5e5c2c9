"""Keeps the numbers on a team of counters that all look alike."""

import math
from dataclasses import dataclass
from itertools import permutations

from rules.cells import Cell

_UNTOUCHED = 2.5  # mm: a counter seen this near where it was has not been picked up
_PICKING_UP = 1.5  # costs, like the rest, in cells of movement
_OUT_OF_SIGHT, _TAKEN_OFF, _BROUGHT_ON = 1.0, 30.0, 40.0
_CLOSE_CALL = 0.5
_TEAM_STEP = 2  # cells that the rules let a player walk
_MOST = 6  # counters weighed at once, which keeps the search to 720 orders


@dataclass(frozen=True)
class Place:
    cell: Cell
    point: tuple[float, float] | None = None  # its top in the flat view, if that is known

    def is_untouched_at(self, now: "Place") -> bool:
        if self.point is None or now.point is None:
            return self.cell == now.cell
        return self.cell == now.cell and math.dist(self.point, now.point) < _UNTOUCHED


Numbering = dict[str, Place]


class Roster:
    """One team. `places` has where each number was last seen, and `in_view` which are now.

    A number in `doubted` stays there until `renumber` settles it.
    """

    def __init__(self, names: list[str], places: Numbering, doubted: set[str]) -> None:
        self._names, self.places, self.doubted = names, places, doubted
        self.in_view: set[str] = set()
        self.vanished: set[str] = set()  # out of view with nothing over it: gone, or just not seen

    def update(self, seen: list[Place], hidden: set[Cell]) -> list[Place]:
        """Number the counters for the least movement in all. Returns any that are too many."""
        stayed = [p for p in seen if any(old.is_untouched_at(p) for old in self.places.values())]
        weighed = (stayed + [place for place in seen if place not in stayed])[:_MOST]
        slots: list[Place | None] = [*weighed, *[None] * (len(self._names) - len(weighed))]
        numberings = [
            {name: place for name, place in zip(self._names, order, strict=True) if place}
            for order in dict.fromkeys(permutations(slots, len(self._names)))
        ]
        costs = [self._cost(numbering, hidden) for numbering in numberings]
        best = numberings[costs.index(least := min(costs))]
        for other, cost in zip(numberings, costs, strict=True):
            loses_no_more = cost < least + _TAKEN_OFF - _TEAM_STEP * len(self._names)
            if cost < least + _CLOSE_CALL or (loses_no_more and self._is_as_plausible(other, best)):
                self.doubted |= {name for name in self._names if other.get(name) != best.get(name)}
        self.doubted |= best.keys() - self.places.keys()
        self.vanished = {
            name
            for name in self.places.keys() - best.keys()
            if self.places[name].cell not in hidden
        }
        if self.vanished:  # it may be the one that was seen to move, and that one may be unseen
            moved = {
                n for n in best.keys() & self.places.keys() if self.places[n].cell != best[n].cell
            }
            self.doubted |= moved | self.vanished if moved else set()
        self.places |= best
        self.doubted &= self.places.keys()
        self.in_view = set(best)
        return [place for place in seen if place not in best.values()]

    def put_under_ball(self, cell: Cell) -> None:
        """The one number that is out of sight is under the ball."""
        (name,) = self.places.keys() - self.in_view
        self.places[name] = Place(cell)
        self.vanished.clear()

    def renumber(self, name: str, cell: Cell) -> bool:
        """Give the counter on `cell` this name, and its old name to the counter that had this one.

        False if none of the team is known to be there.
        """
        there = [other for other, place in self.places.items() if place.cell == cell]
        if not there:
            return False
        old = max(there, key=lambda other: other in self.in_view)
        swap = {old: name, name: old}
        self.places = {swap.get(other, other): place for other, place in self.places.items()}
        self.in_view = {swap.get(other, other) for other in self.in_view}
        self.vanished = {swap.get(other, other) for other in self.vanished}
        self.doubted = {swap.get(other, other) for other in self.doubted} - {name}
        if len(self.doubted) == 1 and len(self.places) == len(self._names):
            self.doubted.clear()  # no other number is left for it
        return True

    def _cost(self, numbering: Numbering, hidden: set[Cell]) -> float:
        cost = _BROUGHT_ON * len(numbering.keys() - self.places.keys())
        for name, old in self.places.items():
            if name not in numbering:
                cost += _OUT_OF_SIGHT if old.cell in hidden else _TAKEN_OFF
            elif not old.is_untouched_at(numbering[name]):
                distance = math.dist(old.cell, numbering[name].cell)
                cost += _PICKING_UP + distance if distance else _CLOSE_CALL
        return cost

    def _is_as_plausible(self, other: Numbering, best: Numbering) -> bool:
        """Whether it picks up no more counters, and the rules or `best` make its moves likely."""
        theirs, ours = self._walks(other), self._walks(best)
        is_set_up = max(ours, default=0) > _TEAM_STEP and min(ours) > 0
        return len(theirs) <= len(ours) and (is_set_up or max(theirs, default=0) <= _TEAM_STEP)

    def _walks(self, numbering: Numbering) -> list[int]:
        pairs = [(self.places[name], now) for name, now in numbering.items() if name in self.places]
        return [old.cell.distance(now.cell) for old, now in pairs if not old.is_untouched_at(now)]
