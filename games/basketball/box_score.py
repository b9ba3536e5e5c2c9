"""Each basketball piece's figures, added up from the calls."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rules.basketball.court import PLAYERS, TEAMS, opponent, team_of
from rules.game import Call, Json

_COLUMNS = (
    "points",
    "attempts",
    "hits",
    "twos",
    "two_hits",
    "threes",
    "three_hits",
    "free_throws",
    "free_throw_hits",
    "rebounds",
    "assists",
    "steals",
    "blocks",
    "turnovers",
    "fouls",
)
_BY_VALUE = {2: ("twos", "two_hits"), 3: ("threes", "three_hits")}
_FOULS = ("hand_foul", "deliberate_foul", "defensive_foul", "technical", "charging")
_VIOLATIONS = (
    "travelling",
    "throw_in",
    "three_seconds",
    "out_of_bounds",
    "backcourt",
    "shot_clock",
)
TURNOVERS = (*_VIOLATIONS, "charging")
TURNOVERS_AND_FOULS = (*_FOULS, *_VIOLATIONS)

_Credit = tuple[str, str | None, str, int]  # team, piece, column, amount


def box_score(calls: Iterable[Call]) -> list[Json]:
    """A row for each piece that did anything, then each team's totals (`piece` is None).

    What belongs to no piece, such as an overruled score, counts in the team's totals alone.
    `expected_points` is chance times value, over shots and free throws.
    """
    return rows_of(credit for _, credit in credits_in(list(calls)))


def rows_of(credits: Iterable[_Credit]) -> list[Json]:
    figures = defaultdict[str, Counter[str]](Counter)  # of each team, and of each piece
    for team, piece, column, amount in credits:
        figures[team][column] += amount
        # A mend moves no points between teams, so it cannot credit an opponent with them.
        if piece and team_of(piece) == team:
            figures[piece][column] += amount
    pieces = [(team_of(piece), piece) for piece in PLAYERS if piece in figures]
    return [
        {"team": team, "piece": piece, **figures_of(figures[piece or team])}
        for team, piece in (*pieces, *((team, None) for team in TEAMS))
    ]


def figures_of(counts: Counter[str]) -> Json:
    figures = {name: counts[name] for name in _COLUMNS}
    return figures | {"expected_points": counts["expected_hundredths"] / 100}


def credits_in(calls: list[Call]) -> Iterator[tuple[Call, _Credit]]:
    """Each credit, with the call that earned it."""
    by_place = {(call.get("seq"), call.get("index")): call for call in calls}
    for call in calls:
        if call["call"] == "mend":
            # Added points follow the mended call, should it later go to yet another piece.
            mended = by_place.get((call["entry"], call["number"]), call)
            yield mended, (call["team"], mended.get("piece"), "points", call["points"])
        elif "team" in call:
            yield from ((call, credit) for credit in _credits(call))


def _credits(call: Call) -> Iterator[_Credit]:
    name, team, piece = call["call"], call["team"], call.get("piece")
    for column, amount in _own_figures(call):
        yield team, piece, column, amount
    if name == "shot" and call.get("assist") not in (None, piece):
        yield team, call["assist"], "assists", 1
    elif name == "blocked":
        yield opponent(team), call["on"], "attempts", 1
        yield opponent(team), call["on"], _BY_VALUE[call["value"]][0], 1
    elif name == "steal":
        yield opponent(team), None, "turnovers", 1


def _own_figures(call: Call) -> Iterator[tuple[str, int]]:
    name = call["call"]
    if name == "shot":
        attempts, hits = _BY_VALUE[call["value"]]
        # As in basketball, a miss under a foul is no attempt.
        is_attempt = call["made"] or not call["fouled"]
        yield from (("attempts", is_attempt), (attempts, is_attempt))
        yield from (("hits", call["made"]), (hits, call["made"]))
        yield "points", call["made"] * call["value"]
        yield "expected_hundredths", call["chance"] * call["value"]
    elif name == "free_throw":
        yield from (("free_throws", 1), ("free_throw_hits", call["made"]))
        yield from (("points", call["made"]), ("expected_hundredths", call["chance"]))
    elif name == "start_score":
        yield "points", call["points"]
    elif name == "overrule" and call["what"] == "score":
        yield "points", call["now"] - call["was"]
    elif column := {"blocked": "blocks", "steal": "steals", "rebound": "rebounds"}.get(name):
        yield column, 1
    if name in _FOULS:
        yield "fouls", 1
    if name in TURNOVERS:
        yield "turnovers", 1
