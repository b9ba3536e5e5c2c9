"""Whole matches between players, set up as the rules say: attackers first, then defenders."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from ai.search.arena import Arena
from ai.search.problem import Problem
from benchmarks.basketball_player import greedy
from benchmarks.basketball_player.release import Release, own_actions, timed
from games.basketball.plug import PLUG as BASKETBALL_PLUG
from rules.basketball.camera.picture import side_of
from rules.basketball.game import BASKETBALL
from rules.basketball.notation import parse_layout, spell
from rules.basketball.state import Phase, State
from rules.game import Call

VIOLATIONS = (
    *("throw_in", "out_of_bounds", "backcourt", "charging", "travelling"),
    *("three_seconds", "shot_clock", "defensive_foul"),
)
LEVELS = {"gentle": 1, "steady": 2, "strong": 3}


class Matches:
    """An arena that keeps each player's calls and thinking times, by the processor's clock."""

    def __init__(
        self, names: Sequence[str], seconds: float = 1.0, release: Release | None = None
    ) -> None:
        self.calls: dict[str, Counter[str]] = defaultdict(Counter)
        self.times: dict[str, list[float]] = defaultdict(list)
        self._seconds, self._release = seconds, release
        players = {name: partial(self._turn, name) for name in names}
        self.arena = Arena(Problem(BASKETBALL, whose_turn=_whose_turn), players, on_call=self._hear)

    def violations(self, name: str) -> int:
        return sum(self.calls[name][violation] for violation in VIOLATIONS)

    def _hear(self, name: str, call: Call) -> None:
        self.calls[name][call["call"]] += 1

    def _turn(self, name: str, state: State, seed: int) -> Sequence[str]:
        side = _whose_turn(state) or ""
        asked = state, LEVELS.get(name, LEVELS["strong"]), seed, self._seconds, side
        if name == "release" and self._release:
            actions, seconds = self._release.timed(*asked)
        else:
            actions, seconds = timed(greedy.choose if name == "greedy" else own_actions, *asked)
        self.times[name].append(seconds)
        if state.phase == Phase.SETUP and side == state.offence and state.options.setup != "blind":
            laid = parse_layout(actions[0].split()[1:])
            return [spell("see", {one: laid[one] for one in laid if side_of(state, one) == side})]
        return actions


def _whose_turn(state: State) -> str | None:
    if state.phase == Phase.SETUP and state.seen.moved:
        return state.defence
    return BASKETBALL_PLUG.whose_turn(state)
