"""Each call credited to whoever played that piece at that moment.

People go by their *shirts*: their numbers in the team, from 1. `figures_by_person` gives ids.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from games.basketball.box_score import figures_of
from games.basketball.running_box import Players, counts_so_far, substituted
from rules.basketball.court import PLAYERS, TEAMS, team_of
from rules.basketball.teams import usual_people
from rules.game import Json
from storage.details import Details
from storage.entries import Entry
from storage.folding import Fold
from storage.mends import CreditMend

_WHOSE = {"team", "shirt"}
LineUp = Mapping[str, Players]  # for each piece


def _with_team_change(changes: tuple[Entry, ...], play: Entry) -> tuple[Entry, ...]:
    is_counted = any(action.startswith("people ") for action in play["actions"])
    is_change = is_counted or any(call["call"] == "substitution" for call in play["calls"])
    return (*changes, play) if is_change else changes


_TEAM_CHANGES = Fold[tuple[Entry, ...]]((), _with_team_change)


def line_ups(entries: Sequence[Entry], named: Mapping[str, int] | None = None) -> list[LineUp]:
    """Who played each piece, as each entry left it. named: each team's count of shirts."""
    changes = _TEAM_CHANGES(entries)
    sizes = _first_sizes(entries[0], changes, named or {})
    now: LineUp = {p: (team_of(p), usual_people(p, sizes[team_of(p)])) for p in PLAYERS}
    found: list[LineUp] = []
    for play in changes:
        found += [now] * (min(play["seq"], len(entries)) - len(found))
        now = substituted(now, play)
    return found + [now] * (len(entries) - len(found))


def figures_by_shirt(
    entries: Sequence[Entry],
    later: Sequence[CreditMend] = (),
    named: Mapping[str, int] | None = None,
) -> list[Json]:
    """A row for each `team` and `shirt` that played a piece, with a box score's figures.

    What a piece did while several shared it is no single child's, and is in no row.
    """
    at = line_ups(entries, named)
    changes = [at[0], *(at[play["seq"]] for play in _TEAM_CHANGES(entries))]
    counts: defaultdict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for team, shirts in (players for now in changes for players in now.values()):
        counts.update({(team, shirt): Counter() for shirt in shirts})
    for (team, piece, substitutes, column), amount in counts_so_far(entries, later).items():
        its_team, shirts = (substitutes or at[0][piece]) if piece else (None, ())
        if its_team == team and len(shirts) == 1:
            counts[team, shirts[0]][column] += amount
    return [
        {"team": team, "shirt": shirt, **figures_of(counts[team, shirt])}
        for team in TEAMS
        for shirt in sorted(number for its, number in counts if its == team)
    ]


def figures_by_person(entries: Sequence[Entry], details: Details) -> dict[str, Json]:
    """By the id in the match's seats. Whoever has a side to themselves wears its shirt 1."""
    found: dict[str, Json] = {}
    named = {seat: len(its.shirts) for seat, its in details.seats.items()}
    for row in figures_by_shirt(entries, details.credit_mends, named):
        people = details.seats[row["team"]].people
        if row["shirt"] <= len(people):
            earlier = found.get(person := people[row["shirt"] - 1], {})  # in another shirt
            found[person] = row | {key: row[key] + earlier[key] for key in earlier.keys() - _WHOSE}
    return found


def _first_sizes(
    opening: Entry, changes: Sequence[Entry], named: Mapping[str, int]
) -> dict[str, int]:
    """A team that was first counted after play began is taken to have played so from the start."""
    sizes = dict(opening["options"].get("people", {}))
    for entry in changes:
        for action in entry["actions"]:
            if action.startswith("people "):
                _, team, size = action.split()
                sizes.setdefault(team, int(size))
    return {team: sizes.get(team) or named.get(team) or 1 for team in TEAMS}
