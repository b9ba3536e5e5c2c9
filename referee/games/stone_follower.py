"""From the stones in a sighting to moves, take-backs, or a question for the panel.

A missed move costs a tap and a phantom one costs trust, so only what has one sure reading is
played: the next stone, the next two in turn, or the last one or two taken off.
"""

from collections.abc import Mapping, Sequence
from itertools import cycle, takewhile
from typing import Any

from referee.games.opening_follower import read_opening
from referee.games.plug import Change, Notice, Offer, Reading, Restart
from referee.match import Match
from rules.game import Json
from rules.gomoku.lines import COLOURS, other
from rules.gomoku.position import COLOUR_NAMES, Position
from rules.text import Text
from vision.sighting import Sighting

Board = Mapping[str, str]  # a point's name: the colour of its stone

_CARRY_ON = Text("The panel is right: carry on")


class StoneFollower:
    def __init__(self) -> None:
        self._has_joined = False
        self._is_rewound = False
        self._was_cleared = False
        self._ever_seen: dict[tuple[str, str], None] = {}  # stones, in the order that they came
        self._overruled: dict[str, str | None] = {}  # misreadings that people have waved off
        self._differences: dict[str, str | None] = {}

    def after_undo(self) -> None:
        self._is_rewound = True

    def after_typed(self, before: Any, actions: Sequence[str]) -> None:
        self._has_joined = True

    def dismiss(self) -> None:
        self._overruled |= self._differences

    def needs_picture(self, match: Match) -> bool:
        return False

    def read(self, match: Match, sighting: Sighting) -> Reading:
        position: Position = match.state
        known = {str(point): colour for point, colour in position.stones.items()}
        known |= dict.fromkeys(map(str, position.offers), "black")
        guess, sure = self._boards(known, sighting)
        if match.is_closed:
            return self._next_game(known, sighting)
        can_join = match.is_untouched and not position.steps
        if can_join and (joining := self._join(match, known, guess, sure, sighting)):
            return joining
        if sighting.lines != position.options.size:
            return Reading(notice=_other_board(position, sighting))
        if self._is_rewound and (waiting := self._await_removal(match, known, sure, sighting)):
            return waiting
        self._is_rewound = False
        if position.steps:
            arrivals = [point for point, _ in self._ever_seen]
            return Reading() if sighting.hidden else read_opening(position, sure, arrivals)
        return self._compare(position, known, guess, sure, sighting)

    def _boards(self, known: Board, sighting: Sighting) -> tuple[Board, Board]:
        """The board by the eye's best guess, and by what it is sure of; the journal fills gaps."""
        seen = {point: colour for colour, point in sighting.things}
        self._overruled = {
            point: colour
            for point, colour in self._overruled.items()
            if point in sighting.unsure or seen.get(point) == colour != known.get(point)
        }
        guess, sure = (
            {point: colour for point, colour in seen.items() if point not in doubted}
            | {point: colour for point, colour in known.items() if point in doubted}
            for doubted in (
                cells.union(self._overruled) for cells in (sighting.hidden, sighting.unsure)
            )
        )
        self._differences = {point: guess.get(point) for point, _ in guess.items() ^ known.items()}
        arrivals = [
            stone
            for stone in self._ever_seen
            if guess.get(stone[0]) == stone[1] or stone in known.items()
        ]
        self._ever_seen = dict.fromkeys([*arrivals, *sorted(seen.items())])
        return guess, sure

    def _await_removal(
        self, match: Match, known: Board, sure: Board, sighting: Sighting
    ) -> Reading | None:
        """After an undo, wait until the undone stones are seen to be gone."""
        undos = takewhile(lambda entry: entry["kind"] == "undo", reversed(match.entries))
        undone = {
            word
            for undo in undos
            for action in match.entries[undo["undoes"]]["actions"]
            for word in action.split()
        }
        in_doubt = (undone & sighting.unsure) - self._overruled.keys()
        guessed = in_doubt.intersection(point for _, point in sighting.things)
        if points := frozenset(guessed.union(point for point, _ in sure.items() - known.items())):
            text = Text("Take the stone off {points} to go on.", points=_listed(points))
            return Reading(notice=Notice("undone", text, points, dismissal=_CARRY_ON))
        return Reading() if in_doubt & sighting.hidden else None

    def _next_game(self, known: Board, sighting: Sighting) -> Reading:
        """A cleared board starts the next game; after a game by touch, the first stone does."""
        doubted = sighting.unsure.union(self._overruled)
        stones = sum(point not in doubted for _, point in sighting.things)
        was_on_board = any(stone in self._ever_seen for stone in known.items())
        is_cleared = not stones and not sighting.hidden
        is_due = (is_cleared and was_on_board) or (self._was_cleared and stones == 1)
        self._was_cleared = not is_due and (is_cleared or (self._was_cleared and not stones))
        self._has_joined |= is_due
        return Reading(_restart(sighting, {})) if is_due else Reading()

    def _join(
        self, match: Match, known: Board, guess: Board, sure: Board, sighting: Sighting
    ) -> Reading | None:
        """Until a move is played, the match is whatever board stands on the table."""
        size = match.state.options.size
        is_other_size = sighting.lines != size and "size" not in match.details["asked"]
        is_being_cleared = bool(known.items() - sure.items())
        is_news = not self._has_joined and guess != known
        if is_news and sighting.hidden:
            return Reading()  # stones under the hand would later look like moves
        self._has_joined = True
        if is_other_size or (sighting.lines == size and (is_news or is_being_cleared)):
            seen = {point: colour for colour, point in sighting.things}
            return Reading(_restart(sighting, seen if is_other_size else guess))
        return None

    def _compare(
        self, position: Position, known: Board, guess: Board, sure: Board, sighting: Sighting
    ) -> Reading:
        if sure == known:
            return Reading(notice=self._doubt(position, known, guess))
        change = self._explain(position, sure)
        if change and not change.undo and len(change.actions) <= 2:
            return Reading(change)
        # A sure reply vouches for the doubtful stone before it.
        vouched = self._explain(position, guess)
        if vouched and not vouched.undo and len(vouched.actions) == 2:
            return Reading(vouched)
        gone = known.items() - sure.items()
        if unplaced := [stone for stone in sorted(gone) if stone not in self._ever_seen]:
            point, colour = unplaced[0]
            text = Text(
                "{colour}: put a stone on {point}.", colour=COLOUR_NAMES[colour], point=point
            )
            return Reading(notice=Notice("unplaced", text, frozenset([point]), dismissal=_CARRY_ON))
        if sighting.hidden:
            return Reading()  # the rest of the story may be under the hand
        if change and not change.actions and change.undo <= 2:
            points = frozenset(point for point, _ in gone)
            text = Text("The stone on {points} was taken back.", points=_listed(points))
            return Reading(change, Notice("taken_back", text, points))
        return Reading(notice=_fault(position, known, sure, change, sighting))

    def _doubt(self, position: Position, known: Board, guess: Board) -> Notice | None:
        points = frozenset(point for point, _ in guess.items() - known.items())
        if not points:
            return None
        change = self._explain(position, guess)
        offers = (Offer(Text("Yes, play it"), change),) if change and not change.undo else ()
        text = Text("Is there a new stone on {points}?", points=_listed(points))
        return Notice("unsure", text, points, offers, dismissal=Text("No"))

    def _explain(self, position: Position, board: Board) -> Change | None:
        """The fewest take-backs and moves that lead to `board`, if any do."""
        moves = [(str(point), position.stones[point]) for point in position.moves]
        kept = next((i for i, move in enumerate(moves) if move not in board.items()), len(moves))
        later = {point for point, _ in moves[kept:]}
        base = {str(p): c for p, c in position.stones.items() if str(p) not in later}
        if base.items() - board.items() or kept < position.opening_moves:
            return None
        order = dict.fromkeys([*moves, *self._ever_seen, *sorted(board.items())])
        new = [stone for stone in order if stone in board.items() and stone[0] not in base]
        first = position.stones[position.moves[kept]] if later else position.to_move
        queues = {colour: [point for point, its in new if its == colour] for colour in COLOURS}
        if len(queues[first]) - len(queues[other(first)]) not in (0, 1):
            return None
        # A stone that was moved keeps its turn, and so do the stones played after it.
        turns = [point if (point, colour) in new else None for point, colour in moves[kept:]]
        turns += [None] * len(new)
        spare = {colour: [p for p in queues[colour] if p not in turns] for colour in COLOURS}
        actions = [
            point or (spare[colour].pop(0) if spare[colour] else "")
            for point, colour in zip(turns[: len(new)], cycle((first, other(first))), strict=False)
        ]
        return Change(tuple(actions), undo=len(later)) if all(actions) else None


def _fault(
    position: Position, known: Board, board: Board, change: Change | None, sighting: Sighting
) -> Notice:
    added = frozenset(point for point, _ in board.items() - known.items())
    gone = frozenset(point for point, _ in known.items() - board.items())
    facts = {"added": _listed(added), "gone": _listed(gone)}
    if not board:
        kind, text = "cleared", Text("The board has been cleared.")
    elif added and gone:
        kind, text = (
            "moved",
            Text("A stone has moved from {gone} to {added}. Put it back.", **facts),
        )
    elif gone:
        kind, text = "removed", Text("The stone on {gone} is missing. Put it back.", **facts)
    elif change:
        order = ", ".join(change.actions)
        kind, text = "missed", Text("Some moves were missed. Were they {order}?", order=order)
    elif len(added) == 1:
        turn = COLOUR_NAMES[position.to_move]
        kind, text = (
            "wrong_colour",
            Text("Wrong colour on {added}: {turn} is to move.", turn=turn, **facts),
        )
    else:
        kind, text = "two_stones", Text("One stone a turn, but {added} are new.", **facts)
    offers = [Offer(Text("Follow the board"), change)] if change and board else []
    offers.append(Offer(Text("New game from this board"), _restart(sighting, board)))
    is_foul = kind not in ("cleared", "missed")
    return Notice(kind, text, added | gone, tuple(offers), _CARRY_ON if board else None, is_foul)


def _other_board(position: Position, sighting: Sighting) -> Notice:
    text = Text(
        "The camera sees {seen} lines, but this game has {size}.",
        seen=sighting.lines,
        size=position.options.size,
    )
    seen = {point: colour for colour, point in sighting.things}
    start = {} if position.options.opening != "none" else seen
    offer = Offer(Text("New game from this board"), _restart(sighting, start))
    return Notice("other_board", text, offers=(offer,))


def _restart(sighting: Sighting, board: Board) -> Change:
    start: Json = {
        colour: sorted(point for point in board if board[point] == colour) for colour in COLOURS
    }
    if not board:
        return Change(restart=Restart("gomoku", {"size": sighting.lines}))
    return Change(restart=Restart("gomoku", {"size": sighting.lines, "opening": "none"}, start))


def _listed(points: frozenset[str]) -> str:
    shown = sorted(points)[:6]
    return ", ".join(shown) + ("…" if len(points) > len(shown) else "")
