"""What a table knows of its real board, from one sighting to the next."""

from itertools import takewhile

from referee import versus
from referee.following import BoardIs, Change, Notice, Offer, Reading, Restart
from referee.officiating import for_the_referee
from referee.plug import Plugs
from rules.text import Text
from storage.match import Match
from vision.sighting import Sighting

_UNSEEN = {
    "lost": Text("The camera cannot see the board. Bring it into view, or play by touch."),
    "covered": Text("The board is covered. Uncover it, or play by touch."),
}


class Lookout:
    """sighting: the latest, taken at `seen_at`.

    is_left_behind: people have played on by touch in spite of the notice.
    fault: why no pictures come, where the players can mend that.
    """

    def __init__(self, plugs: Plugs, match: Match) -> None:
        self._plugs, self.seen_at, self.has_camera = plugs, 0.0, False
        self.fault: Text | None = None
        self.follow_afresh(match)
        self.forget_pictures()
        # The board may not have followed the journal's last change before the power went.
        undos = takewhile(
            lambda entry: "undoes" in entry or "repeats" in entry, reversed(match.entries)
        )
        if count := len([*undos]):
            self.follower.after_undo(match.state_at(len(match.entries) - count), match.state)
        elif match.plays:
            self.follower.after_play(match.states[-2], match.state, is_tapped=False)

    @property
    def is_still(self) -> bool:
        return self.sighting is not None and self.sighting.view == "still"

    @property
    def is_settled(self) -> bool:
        """Whether waiting for the hands to leave would show no more."""
        is_lost = self.sighting is not None and self.sighting.view == "lost"
        return is_lost or (self.is_still and not (self.notice and self.notice.kind == "unsure"))

    def follow_afresh(self, match: Match) -> None:
        self.follower = self._plugs[match.game.name].new_follower()

    def forget_pictures(self, is_in_step: bool = False) -> None:
        """is_in_step: the board has just been laid as the journal has it."""
        self.sighting = Sighting("moving") if is_in_step else None
        self.notice: Notice | None = None
        self.is_left_behind, self._other_board = False, ""
        self._still: Sighting | None = None
        self._unseen = None if is_in_step else _UNSEEN["lost"]

    def see(self, sighting: Sighting, moment: float, other_board: str) -> bool:
        """Gives whether it differs from the last."""
        last = self.sighting and _content(self.sighting), self._other_board, self._unseen
        self.sighting, self.seen_at, self._other_board = sighting, moment, other_board
        self.has_camera = True
        if sighting.view != "moving":
            self._unseen = self.fault or _UNSEEN.get(sighting.view)
            self._still = None if self._unseen else sighting
        return last != (_content(sighting), other_board, self._unseen)

    def read(self, match: Match) -> Reading:
        """While hands move, the last still picture plays nothing, but tells what is lacking."""
        board = self._plugs[match.game.name].board
        if board and self._other_board not in ("", board.name):
            return self._other_game(match)
        if self._unseen and self.follower.watches(match.state) and not match.is_closed:
            return Reading(notice=Notice(BoardIs.UNSEEN, "unseen", self._unseen))
        reading = self.follower.read(match, self._still) if self._still else Reading()
        if match.details.filing:
            reading = for_the_referee(reading, match)
        reading = versus.for_people_only(reading, match)
        return reading if self.is_still or not reading.change else Reading()

    def tell(self, notice: Notice | None, match: Match) -> bool:
        """Gives whether it calls a new foul. A take-back is told until the next move."""
        last = self.notice
        if last and last.board == BoardIs.IN_STEP and match.entries[-1]["kind"] == "undo":
            notice = notice or last
        self.is_left_behind &= bool(notice and last and notice.board == last.board)
        self.notice = notice
        return notice is not None and notice.is_foul and notice != last

    def _other_game(self, match: Match) -> Reading:
        title = self._plugs[self._other_board].title
        change = Change(restart=Restart(self._other_board, {}))
        is_free = match.is_closed or (match.is_untouched and not match.details.is_chosen)
        if is_free and not match.details.filing:
            return Reading(change)
        offer = Offer(Text("End this match and play {game}", game=title), change)
        text = Text("The camera sees a board for {game}.", game=title)
        return Reading(notice=Notice(BoardIs.IN_DOUBT, "other_game", text, offers=(offer,)))


def _content(sighting: Sighting) -> tuple[object, ...]:
    return sighting.view, sighting.things, sighting.unsure, sighting.hidden, sighting.lines
