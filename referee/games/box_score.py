"""Each basketball piece's figures, added up from the calls."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rules.basketball.court import PLAYERS, TEAMS, opponent, team_of
from rules.game import Call, Json

COLUMNS = (
    "points",
    "attempts",
    "hits",
    "free_throws",
    "free_throw_hits",
    "rebounds",
    "steals",
    "blocks",
    "turnovers",
    "fouls",
)
_FOULS = ("hand_foul", "deliberate_foul", "defensive_foul", "technical", "charging")
_VIOLATIONS = (
    "travelling",
    "throw_in",
    "three_seconds",
    "out_of_bounds",
    "backcourt",
    "shot_clock",
)
TURNOVERS_AND_FOULS = (*_FOULS, *_VIOLATIONS)


def box_score(calls: Iterable[Call]) -> list[Json]:
    """A row for each piece that did anything, then each team's totals (`piece` is None).

    What belongs to no piece, such as an overruled score, counts in the team's totals alone.
    """
    figures: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for call in calls:
        for who, column, amount in _credits(call):
            for key in {who, team_of(who) if who in PLAYERS else who}:
                figures[key][column] += amount
    pieces = [(team_of(piece), piece) for piece in PLAYERS if piece in figures]
    return [
        {"team": team, "piece": piece, **{name: figures[piece or team][name] for name in COLUMNS}}
        for team, piece in (*pieces, *((team, None) for team in TEAMS))
    ]


def _credits(call: Call) -> Iterator[tuple[str, str, int]]:
    name, who = call["call"], call.get("piece") or call.get("team", "")
    if name == "shot":
        # As in basketball, a miss under a foul is no attempt.
        yield who, "attempts", call["made"] or not call["fouled"]
        yield who, "hits", call["made"]
        yield who, "points", call["made"] * call["value"]
    elif name == "free_throw":
        yield who, "free_throws", 1
        yield who, "free_throw_hits", call["made"]
        yield who, "points", call["made"]
    elif name == "blocked":
        yield who, "blocks", 1
        yield call["on"], "attempts", 1
    elif name == "steal":
        yield who, "steals", 1
        yield opponent(call["team"]), "turnovers", 1
    elif name == "rebound":
        yield who, "rebounds", 1
    elif name == "overrule" and call["what"] == "score":
        yield who, "points", call["now"] - call["was"]
    if call.get("mended"):
        yield who, "points", call["mended"]
    if name in _FOULS:
        yield who, "fouls", 1
    if name in (*_VIOLATIONS, "charging"):
        yield who, "turnovers", 1
