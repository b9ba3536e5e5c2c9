"""One snapshot, worked into what the templates show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter

import msgspec

from games.cards import formats_for
from printing.cast import Cast
from printing.play_by_play import Line, play_by_play
from referee import gate
from referee.awaited import Exit, notice_exits
from referee.commands import COMPUTER, PANEL, Hint
from referee.computer import pieces_of
from referee.following import Notice
from referee.scene import Scene, Tap, Ui
from referee.snapshot import Snapshot
from referee.versus import computer_side, computer_sides
from rules.cells import Cell, parse_cell
from rules.game import Call, Json
from rules.text import Text, in_a_list, joined
from storage.draws import METHODS
from storage.entries import Entry, credited_calls, seal_of
from storage.naming import Audience
from web_panel.mending import NameForm
from web_panel.signals import Pose, signal_for
from web_panel.undoing import Undoing, undoing

_MOST_PIECES_TOLD = 2


@dataclass(frozen=True)
class Side:
    name: str
    title: Text
    seat: str
    people: str
    score: float | None
    has_turn: bool
    has_won: bool


class Showing:
    """With a `ui`, the board can be played by touch."""

    methods = METHODS
    cuts_names = True  # long ones, in a sentence

    def __init__(
        self, snapshot: Snapshot, ui: Ui | None, audience: Audience = Audience.PUBLIC
    ) -> None:
        self.audience, self.names = audience, snapshot.names[audience]
        self.snapshot, self.plug, self.entries = snapshot, snapshot.plug, snapshot.entries
        self.view = self.plug.view
        self.seal = seal_of(self.entries)
        self.ui = ui or {}
        self.awaited, self.thoughts = snapshot.awaited, snapshot.thoughts
        self.computer_side = computer_side(self.plug, snapshot.details, snapshot.state)
        self.shows_picture = snapshot.has_camera and bool(self.ui.get("picture"))
        self._can_touch = ui is not None and PANEL in self.awaited.may_move

    @property
    def near_side(self) -> str:
        """The side that sits at the bottom of this page's board, if people play only one."""
        taken = computer_sides(self.plug, self.snapshot.details, self.snapshot.state)
        return next((side for side in self.plug.side_names if taken and side not in taken), "")

    @cached_property
    def scene(self) -> Scene:
        thoughts, state = self.thoughts, self.snapshot.state
        ui = {**self.ui, "near": self.near_side}
        places = " ".join(["setup", *map("=".join, thoughts.places.items())])
        if thoughts.places:
            ui |= {"computers_setup": thoughts.set_up[0], "computers_part": places}
            is_followed = self.snapshot.has_camera and not self.snapshot.is_camera_aside
            ui["answering"] = "" if is_followed else self.computer_side or ""
        scene = self.view.scene(state, ui, self._can_touch)
        if thoughts.places and not thoughts.hint:
            self.view.point_out(scene.board, state, [places])
        elif pointer := thoughts.hint or thoughts.move:
            self.view.point_out(scene.board, pointer.state, pointer.actions)
        return scene

    @property
    def exits(self) -> list[Tap]:
        return _taps(self.awaited.exits)

    @property
    def remark(self) -> tuple[Notice, list[Tap]] | None:
        """The camera's notice and its ways on, when it holds nothing up."""
        notice = self.snapshot.notice
        if notice is None or notice.text == self.awaited.prompt or self.seal:
            return None
        return notice, _taps(notice_exits(self.snapshot))

    @property
    def hint_in_words(self) -> Text:
        """One piece at a time, since the arrows show the rest."""
        hint, rules = self.thoughts.hint, self.plug.rules
        assert hint
        first, *rest = pieces_of(self.plug, hint.actions)
        words = rules.in_words(first)
        if not words.values:  # a pass or a swap has no words but those of its call
            words = joined([*map(rules.explain, rules.apply_all(hint.state, first).calls)])
        then = [Text("The board shows the rest.")] if rest[1:] else map(rules.in_words, rest)
        return joined([words, *then, *hint.reasons])

    @property
    def computers_move_in_words(self) -> Text | None:
        if not (move := self.thoughts.move):
            return None
        if pieces_of(self.plug, move.actions)[_MOST_PIECES_TOLD:]:
            return Text("The board shows its moves.")
        words = self.plug.rules.in_words(move.actions)
        return words if words.values else None

    @property
    def computers_sides(self) -> Text:
        sides = computer_sides(self.plug, self.snapshot.details, self.snapshot.state)
        return in_a_list([*self.plug.titles(sides).values()])

    @property
    def warnings(self) -> tuple[Text, ...]:
        opponent, is_asked = self.plug.opponent, self.snapshot.details.warns and self.can_coach
        is_due = is_asked and PANEL in self.awaited.may_move
        return (
            opponent.warnings(self.snapshot.state)
            if is_due and opponent and opponent.warnings
            else ()
        )

    @property
    def can_hint(self) -> bool:
        return gate.allows(Hint(), PANEL, self.snapshot)

    @property
    def can_coach(self) -> bool:
        return self.plug.opponent is not None and not self.snapshot.details.filing

    @cached_property
    def sides(self) -> list[Side]:
        state, summary = self.snapshot.state, self.snapshot.summary
        return [
            Side(
                side,
                self.plug.side_names[side],
                seat,
                self.names.sides[seat],
                summary.get("score", {}).get(side),
                side == self.awaited.turn,
                side == summary["winner"] and self.plug.is_for_two,
            )
            for side, seat in self.plug.seats(state).items()
        ]

    @property
    def is_idle(self) -> bool:
        """Nothing has been played, and there is nothing to look at. A puzzle is looked at first."""
        if self.entries[1:] or not self.plug.is_for_two:
            return False
        return not (self.scene.board.things or self.scene.board.ghosts)

    @property
    def attention(self) -> list[Cell]:
        """The cells that the camera's notice is about."""
        notice = self.snapshot.notice
        return sorted(map(parse_cell, notice.cells)) if notice else []

    @cached_property
    def undoing(self) -> Undoing | None:
        return undoing(self.snapshot, self.cast)

    @cached_property
    def cast(self) -> Cast:
        is_swapped = bool(self.snapshot.summary.get("swapped"))
        cast = self.plug.sheets.cast(self.entries, self.names, is_swapped)
        return cast.in_brief() if self.cuts_names and self.audience != Audience.STAFF else cast

    @property
    def prompt(self) -> Text:
        return (self.cast.call if self.seal else self.cast.prompt)(self._nameless_prompt)

    @property
    def _nameless_prompt(self) -> Text:
        return self.awaited.prompt

    @property
    def name_form(self) -> NameForm:
        return NameForm(self.snapshot.details, self.names, self.plug.seats(self.snapshot.state))

    @property
    def commitment(self) -> Json:
        return next(entry for entry in reversed(self.entries) if "commitment" in entry)

    @property
    def formats(self) -> list[str]:
        return list(formats_for(self.plug.rules.name))

    @cached_property
    def calls(self) -> list[Call]:
        return credited_calls(self.entries, self.snapshot.details.credit_mends)

    def calls_by_entry(self, last: int) -> dict[int, list[Call]]:
        """Of the `last` so many entries. What undoes or mends an entry comes after it."""
        calls = credited_calls(list(self.entries[-last:]), self.snapshot.details.credit_mends)
        return {seq: list(its) for seq, its in groupby(calls, itemgetter("seq"))}

    @cached_property
    def box_score(self) -> list[Json]:
        sheets, later = self.plug.sheets, self.snapshot.details.credit_mends
        if sheets.box_so_far:
            return sheets.box_so_far(self.entries, later)
        return sheets.tally(sheets.settle(self.entries, later))

    @property
    def box_rows(self) -> list[Json]:
        later = self.snapshot.details.credit_mends
        return self.view.box_rows(self.box_score, self.entries, later, self.names)

    def lines(self, last: int | None = None) -> list[Line]:
        """Newest first."""
        return play_by_play(self.plug.rules, self.entries, self.cast, last)[::-1]

    def action_ending(self, seq: int) -> Sequence[Line]:
        """The plays that are one action with this one; none if it is not a recent play."""
        plays = [line for line in self._recent_plays if line.entry["seq"] <= seq]
        if not plays or plays[-1].entry["seq"] != seq:
            return ()
        return self.view.last_action(plays, self.cast)

    @cached_property
    def _recent_plays(self) -> list[Line]:
        lines = play_by_play(self.plug.rules, self.entries, self.cast, self.view.news_lasts)
        plays = (line for line in lines if line.entry["kind"] == "play" and not line.is_void)
        return [line for line in plays if "repeats" not in line.entry]

    @cached_property
    def last_calls(self) -> list[Line]:
        """Every call and draw of the last action that had any, in order."""
        news = [line.entry["seq"] for line in self._recent_plays if _is_news(line)]
        return [*filter(_is_news, self.action_ending(news[-1]))] if news else []

    def shot_in(self, line: Line) -> Call | None:
        """The call whose draw is shown as ten boxes."""
        return next((c for c in line.entry["calls"] if {"chance", "draw"} <= c.keys()), None)

    def beside_boxes(self, line: Line) -> Sequence[Text]:
        """The line's sentences, without what the boxes show."""
        if (shot := self.shot_in(line)) is None:
            return line.sentences
        undrawn = {key: fact for key, fact in shot.items() if key != "draw"}
        whole, short = (
            self.cast.call(self.plug.rules.explain(call), line.entry["seq"])
            for call in (shot, undrawn)
        )
        return [short if sentence == whole else sentence for sentence in line.sentences]

    def signal_of(self, entry: Entry) -> Pose | None:
        return next(filter(None, map(signal_for, entry["calls"])), None)

    @property
    def announcement(self) -> Json | None:
        """What a page needs to sound and speak the last action."""
        entry = self.entries[-1 - bool(self.seal)]
        if (entry["source"], entry["kind"]) != (COMPUTER, "play"):
            if not self.last_calls:
                return None
            entry = self.last_calls[-1].entry
        return {"id": f"{self.snapshot.position.match}/{entry['seq']}", "cue": self.cue_of(entry)}

    def cue_of(self, entry: Entry) -> str:
        return next(filter(None, map(self.plug.cue_of, entry["calls"])), "move")


def _taps(exits: Sequence[Exit]) -> list[Tap]:
    orders = ((way, msgspec.to_builtins(way.command)) for way in exits if way.command)
    return [Tap(way.label, body.pop("command"), body, confirm=way.confirm) for way, body in orders]


def _is_news(line: Line) -> bool:
    return bool(line.sentences or line.draw)
