"""Half-gammon's races by plain recursion, to check the real solver. It imports nothing of ours.

A side is bytes: how many checkers it has on points 1, 2, ... up to its rearmost.
"""

from functools import cache, partial


class _Remembered(dict):
    """A function's answers. Reading a dict is several times quicker than calling a cache."""

    def __init__(self, function):
        self._function = function

    def __missing__(self, key):
        answer = self[key] = self._function(key)
        return answer


class PlainSolver:
    """equity[mover][opponent] is what the mover expects."""

    def __init__(self, points, checkers, home, faces):
        self._points, self._checkers, self._home, self._faces = points, checkers, home, faces
        self.equity = _Remembered(lambda mover: _Remembered(partial(self._solve, mover)))
        self._throws, self._after_die = cache(self._throws), cache(self._after_die)
        self._same = {}  # one copy of each side

    def _solve(self, mover, opponent):
        if not opponent:
            if sum(mover) < self._checkers:
                return -1
            return -3 if len(mover) > self._points - self._home else -2
        reply, total = self.equity[opponent].__getitem__, 0
        for ways, ends in self._throws(mover):
            total -= ways * min(map(reply, ends))
        return total / self._faces**2

    def _throws(self, side):
        throws = []
        for high in range(1, self._faces + 1):
            throws.append((1, list(self._after(side, [high] * 4))))
            for low in range(1, high):
                ends = self._after(side, [high, low]) | self._after(side, [low, high])
                throws.append((2, list(ends)))
        return throws

    def _after(self, side, dice):
        ends = {side}
        for die in dice:
            ends = {after for end in ends for after in self._after_die(end, die)}
        return ends

    def _after_die(self, side, die):
        ends = []
        for point in range(1, len(side) + 1):
            may_bear_off = len(side) <= self._home and (point == die or point == len(side))
            if side[point - 1] and (point > die or may_bear_off):
                counts = bytearray(side)
                counts[point - 1] -= 1
                if point > die:
                    counts[point - die - 1] += 1
                end = bytes(counts.rstrip(b"\0"))
                ends.append(self._same.setdefault(end, end))
        return ends or [side]


def counts_of(points):
    """A side as this solver has it, from the point of each checker."""
    return bytes(points.count(point) for point in range(1, max(points) + 1))
