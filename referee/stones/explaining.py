"""Which take-backs and legal moves turn the journal's board into the one that is seen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from referee.following import Change
from referee.stones.looks import Board, Stone, StoneLooks, differences
from rules.errors import Refused
from rules.text import Text
from storage.match import Match


@dataclass(frozen=True)
class Story:
    """Plays after `undo` take-backs, and the state that they reach.

    movers: who made each. left: the points that are still unexplained.
    refusal: why the rules allow no stone on one of those.
    """

    state: Any
    undo: int = 0
    plays: tuple[tuple[str, ...], ...] = ()
    movers: tuple[str | None, ...] = ()
    left: frozenset[str] = frozenset()
    refusal: Text | None = None

    @property
    def change(self) -> Change | None:
        """If it explains the whole board."""
        return None if self.left else Change(self.plays, self.undo)

    @property
    def turns(self) -> int:
        return len([*groupby(self.movers)])


def explain(looks: StoneLooks, match: Match, board: Board, arrivals: Iterable[Stone]) -> Story:
    """With the fewest take-backs. Stones of one colour are played in the order of `arrivals`."""
    order = list(dict.fromkeys([*arrivals, *sorted(board.items())]))
    onward = _walk(looks, match.states, 0, board, order)
    if not onward.left or is_on_the_way(looks, onward, board):
        return onward
    undo = _undo_to_fit(looks, match.states, board)
    earlier = _walk(looks, match.states, undo, board, order) if undo else onward
    return onward if earlier.left else earlier


def is_on_the_way(looks: StoneLooks, story: Story, board: Board) -> bool:
    """Whether what is left is part of a move that hands are still making."""
    stones = looks.stones(story.state)
    if looks.rules.outcome(story.state):
        return False
    extra = {point: board[point] for point in story.left - stones.keys()}
    if extra.keys() == story.left and looks.is_half_made(story.state, extra):
        return True
    for _, after in _tried(looks, story.state, sorted(story.left)):
        then = None if isinstance(after, Refused) else looks.stones(after)
        if then is not None and all(then.get(point) == board.get(point) for point in story.left):
            return True
    return False


def lifts_too_many(looks: StoneLooks, known: Board, story: Story, board: Board) -> bool:
    """Whether one move was made, and stones were lifted that it does not capture.

    One of the mover's own may instead have been pushed there, unless the move does capture.
    """
    if len(story.plays) != 1 or not story.left.isdisjoint(board):
        return False
    captures = known.keys() - looks.stones(story.state).keys()
    return bool(captures) or story.movers[0] not in map(known.get, story.left)


def _undo_to_fit(looks: StoneLooks, states: Sequence[Any], board: Board) -> int:
    """Back to the last state whose stones are all there, but never past a tapped choice."""
    later = looks.stones(states[-1])
    for undo in range(1, len(states)) if later.items() - board.items() else ():
        stones = looks.stones(states[-1 - undo])
        if stones == later:
            break
        if stones.items() <= board.items():
            return undo
        if stones.items() - later.items():  # what that play took off is not back
            break
        later = stones
    return 0


def _walk(
    looks: StoneLooks, states: Sequence[Any], undo: int, board: Board, order: list[Stone]
) -> Story:
    """Play whatever the board shows. A stone that was played before keeps its turn."""
    story, turn_of = Story(states[-1 - undo], undo), _turns_of(looks, states[-1 - undo :])
    order = [*turn_of, *(stone for stone in order if stone not in turn_of)]
    while not looks.rules.outcome(story.state):
        stones, mover = looks.stones(story.state), looks.whose_turn(story.state)
        turn, left = len([*groupby((*story.movers, mover))]), differences(stones, board)
        new = (it for it in order if it[0] in left and board.get(it[0]) == it[1])
        points = [it[0] for it in new if turn_of.get(it, turn) == turn] + sorted(
            left - board.keys()
        )
        refusal = None
        for play, after in _tried(looks, story.state, points) if left else ():
            if isinstance(after, Refused):
                refusal = refusal or after.text
            elif (seen := _with_captures_lifted(stones, looks.stones(after), board)) is not None:
                story, board = (
                    Story(after, undo, (*story.plays, play), (*story.movers, mover)),
                    seen,
                )
                break
        else:
            return replace(story, left=left, refusal=refusal)
    return replace(story, left=_left_after_the_end(looks, states, story, board))


def _tried(
    looks: StoneLooks, state: Any, points: list[str]
) -> Iterator[tuple[tuple[str, ...], Any]]:
    for play in looks.moves_at(state, points):
        try:
            yield play, looks.rules.apply_all(state, play).state
        except Refused as refusal:
            yield play, refusal


def _with_captures_lifted(before: Board, after: Board, board: Board) -> Board | None:
    """None unless the board shows this move. Its captures may still be there."""
    put = dict(after.items() - before.items())
    lifted = {point: before[point] for point in before.keys() - after.keys()}
    lying = {point: colour for point, colour in lifted.items() if board.get(point) == colour}
    is_unmade = any(not put or colour in put.values() for colour in lying.values())
    if is_unmade or not (put or lifted) or put.items() - board.items():
        return None
    return {point: colour for point, colour in board.items() if point not in lying}


def _turns_of(looks: StoneLooks, states: Sequence[Any]) -> Mapping[Stone, int]:
    turns: dict[Stone, int] = {}
    by_mover = groupby(range(len(states) - 1), lambda index: looks.whose_turn(states[index]))
    for turn, (_, indices) in enumerate(by_mover, 1):
        for index in indices:
            put = looks.stones(states[index + 1]).items() - looks.stones(states[index]).items()
            turns |= dict.fromkeys(sorted(put), turn)
    return turns


def _left_after_the_end(
    looks: StoneLooks, states: Sequence[Any], story: Story, board: Board
) -> frozenset[str]:
    """The rest of the winning turn may have been laid too, and the reply to it."""
    stones, a_turn = looks.stones(story.state), looks.stones_a_turn
    left = differences(stones, board)
    earlier = map(looks.whose_turn, states[: len(states) - 1 - story.undo])
    winner, turn = next(groupby([*earlier, *story.movers][::-1]))
    own = sum(board.get(point) == winner for point in left)
    is_in_turn = own + len([*turn]) <= a_turn and len(left) - own <= a_turn
    return frozenset() if is_in_turn and left.isdisjoint(stones) else left
