"""What the big screen makes of the journal. The page only plays what is decided here.

A *roll* is a draw, which runs along its boxes. A *moment* is what is cheered after it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from rules.basketball.court import Court, facing
from rules.cells import Cell, parse_cell
from rules.game import Call, Json
from rules.text import Text
from web_panel.showing import Showing

Kind = Literal["basket", "run", "buzzer", "line", "winner"]

_LEAST_RUN_BASKETS, _LEAST_RUN_POINTS = 3, 6
_MOST_BOXES = 10
_FREE_THROW_FILES = 4  # from the basket
_LINES = {"five": Text("Five in a row!"), "six": Text("Six in a row!")}


@dataclass(frozen=True)
class Roll:
    """good: how many of the numbers go in. flight: the ball's cell, and the basket's."""

    seq: int
    sides: int
    result: int
    good: int = 0
    flight: tuple[Cell, Cell] | None = None

    @property
    def is_made(self) -> bool:
        return self.result <= self.good


@dataclass(frozen=True)
class Moment:
    """side: whose it is. line: the stones that won."""

    seq: int
    kind: Kind
    headline: Text | str
    side: str
    detail: Text | str = ""
    line: Sequence[str] = ()
    ends_match: bool = False


def roll_of_shot(shot: Call, court: Court) -> Roll:
    team = shot["team"]
    on_the_line = facing(team, court.red_basket.shifted(-_FREE_THROW_FILES, 0))
    flight = parse_cell(shot["ball"]) if "ball" in shot else on_the_line, court.basket(team)
    return Roll(shot.get("seq", 0), _MOST_BOXES, shot["draw"], shot["chance"] // 10, flight)


def moment_of(call: Call, calls: Sequence[Call], options: Json) -> Moment | None:
    """calls: all that stand in its match, as `credited_calls` gives them."""
    seq = call["seq"]
    if call["call"] in _LINES:
        return Moment(seq, "line", _LINES[call["call"]], call["winner"], line=call["line"])
    if not call.get("made"):
        return None
    team = call["team"]
    # By points every period ends on a basket, so only a clock of steps has a buzzer to beat.
    since = takewhile(lambda other: other["seq"] >= seq, reversed(calls))
    is_last = any(other["seq"] == seq and other["call"] == "period_end" for other in since)
    if is_last and options.get("clock") == "steps" and call["call"] == "shot":
        return Moment(seq, "buzzer", Text("Buzzer-beater!"), team)
    baskets = (other for other in reversed(calls) if other.get("made") and other["seq"] <= seq)
    is_opposed = options.get("level", "practice") != "practice"
    run = [*map(_points, takewhile(lambda it: is_opposed and it["team"] == team, baskets))]
    if len(run) >= _LEAST_RUN_BASKETS and sum(run) >= _LEAST_RUN_POINTS:
        return Moment(seq, "run", Text("{points} points in a row!", points=sum(run)), team)
    return Moment(seq, "basket", f"+{_points(call)}", team)


def latest_roll(now: Showing) -> Roll | None:
    """Of the last action's draws, the shot's."""
    court, shots = now.scene.board.court, [call for call in _news(now) if "made" in call]
    if court and shots:
        return roll_of_shot(shots[-1], court)
    drawn = [line.entry for line in now.last_calls if line.draw]
    if not drawn or (draw := drawn[-1]["draw"])["sides"] > _MOST_BOXES:
        return None
    return Roll(drawn[-1]["seq"], draw["sides"], draw["result"])


def latest_moment(now: Showing) -> Moment | None:
    news, last = _news(now), now.entries[-1]["seq"]
    names = {side.name: side.people or side.title for side in now.sides}
    moments = (moment_of(call, now.calls, now.entries[0]["options"]) for call in reversed(news))
    moment = next(filter(None, moments), None)
    if winner := next((side.name for side in now.sides if side.has_won), None):
        wins = Text("{side} wins", side=names[winner])
        if moment and moment.kind in ("buzzer", "line") and moment.side == winner:
            return replace(moment, seq=last, detail=wins, ends_match=True)
        score = " : ".join(str(side.score) for side in now.sides if side.score is not None)
        return Moment(last, "winner", wins, winner, score, ends_match=True)
    if any(call["call"] == "finish" for call in news):
        ((side, name),) = names.items()
        return Moment(last, "winner", Text("Well played!"), side, name, ends_match=True)
    return moment and replace(moment, detail=names[moment.side])


def _news(now: Showing) -> list[Call]:
    entries = (line.entry for line in now.last_calls)
    return [call | {"seq": entry["seq"]} for entry in entries for call in entry["calls"]]


def _points(basket: Call) -> int:
    return int(basket.get("value", 1) + basket.get("mended", 0))
