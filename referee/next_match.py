"""The match that a table takes up when nobody has chosen one: at start, or by the camera."""

from dataclasses import dataclass
from typing import Self

from referee import versus
from referee.details import read_details
from referee.games import PLUGS
from referee.games.plug import Plug, Restart
from referee.journal import Journal
from referee.match import Match
from rules.errors import BoardsideError
from rules.game import Json


@dataclass(frozen=True)
class NextMatch:
    game: str
    options: Json
    start: Json | None
    details: Json

    @classmethod
    def first_of(cls, plug: Plug) -> Self:
        details = read_details(plug.rules, plug.first_options, {})
        return cls(plug.rules.name, plug.first_options, None, details)

    @classmethod
    def after(cls, match: Match, restart: Restart) -> Self:
        if restart.game != match.game.name:
            return cls.first_of(PLUGS[restart.game])
        details = match.details
        asked = {key: value for key, value in details["asked"].items() if key not in restart.seen}
        if not match.is_untouched:  # the next game may be other people's
            details = read_details(match.game, asked, {"draws": details["draws"]})
            details["officials"] = match.details["officials"]
            details = versus.same_computer(details, match.details)
        return cls(restart.game, asked | restart.seen, restart.start, details)

    def open(self, journal: Journal) -> Match:
        return Match.open(journal, PLUGS[self.game].rules, self.options, self.start, self.details)


def resume(journal: Journal) -> Match:
    """The latest match, or a first one."""
    if (latest := journal.latest_id()) is not None:
        try:
            match = Match(journal, journal.match(latest))
        except BoardsideError:
            pass  # one that these rules cannot replay is left as it is, rather than stop the table
        else:
            journal.calendar.keep_after(match.entries[-1]["time"])
            match.renew_secret()
            return match
    return NextMatch.first_of(next(iter(PLUGS.values()))).open(journal)
