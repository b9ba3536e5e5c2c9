"""One match: its entries, and the state that they lead to.

Every change is stored before the state moves, so nothing can be announced and then lost.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from firmware_bridge.entropy import Secret, new_secret
from rules.chance import commitment
from rules.errors import Refused
from rules.game import Game, Json, Played
from storage.checkpoint import Checkpoint
from storage.details import Details
from storage.draws import make_draw
from storage.entries import Entry, chained, outlasting, seal_of, standing, standing_actions
from storage.journal import Journal, StoredMatch
from storage.states import States

_RESULT_KEYS = ("winner", "end", "score", "period", "moves", "swapped", "expected")


def state_after(game: Game[Any], entries: Sequence[Entry]) -> Any:
    start = game.start(entries[0]["options"], entries[0]["start"])
    return game.apply_all(start, standing_actions(entries)).state


def result_of(game: Game[Any], state: Any) -> Json:
    summary = game.summary(state)
    return {key: summary[key] for key in _RESULT_KEYS if key in summary}


def is_draw(action: str) -> bool:
    return action.startswith("draw ")


class Match:
    """plays: those that stand. states: the start, and what each of them led to.

    state: the last of those, with whatever the camera has seen since.
    """

    def __init__(self, journal: Journal, game: Game[Any], stored: StoredMatch) -> None:
        self._journal, self._secret = journal, stored.secret
        self.id, self.details = stored.id, stored.details
        self.entries = tuple(stored.entries)
        self.game = game
        self.plays = standing(self.entries)
        start, self._checkpoint = (
            state_after(game, self.entries[:1]),
            Checkpoint(journal.checkpoint, game),
        )
        known = {0: start} | self._checkpoint.read(self.plays, type(start))
        self.states = States(game, self.plays, known)
        self.state = self.states[-1]
        self._checkpoint.follow(self.plays, self.states)

    @classmethod
    def open(
        cls,
        journal: Journal,
        game: Game[Any],
        options: Mapping[str, Any],
        start: Json | None,
        details: Details,
    ) -> "Match":
        secret = new_secret()
        in_force = game.options(game.start(options, start))
        body = _body(journal, "open", "panel", game=game.name, options=in_force, start=start)
        (opening,) = chained([], [body | {"rules": game.version} | _committed(secret)])
        match_id = journal.add_match(opening, secret.value, details)
        return cls(journal, game, journal.match(match_id))

    @property
    def is_closed(self) -> bool:
        return seal_of(self.entries) is not None

    @property
    def is_untouched(self) -> bool:
        return len(self.entries) == 1

    def state_at(self, entries: int) -> Any:
        """As it stood when the match had that many entries."""
        then = standing(list(self.entries[:entries]))
        shared = min(len(then), len(self.plays))
        while shared and then[shared - 1] is not self.plays[shared - 1]:
            shared -= 1
        return self.game.apply_all(self.states[shared], standing_actions(then[shared:])).state

    def play(self, actions: Sequence[str], source: str, undo: int = 0) -> None:
        """Take back the last `undo` plays, then play `actions` as one: all of that, or nothing.

        With no actions, the scorekeeper's plays among those taken back are entered again.
        """
        if undo > len(self.plays):
            raise Refused("There is nothing to undo.")
        if self.is_closed and not undo:
            raise Refused("This match is over. Start a new one, or undo its last play.")
        state = self.states[-1 - undo] if undo else self.state
        played = self.game.apply_all(state, actions)
        if any(map(is_draw, played.actions)):
            raise Refused("A draw is not typed: it comes from the generator, dice or a card.")
        self._commit(played, source, undo + played.takes_back)

    def draw(self, method: str, numbers: Sequence[int], source: str) -> None:
        due = None if self.is_closed else self.game.draw_due(self.state)
        if due is None:
            raise Refused("No draw is due.")
        draw = make_draw(self.entries, self._secret, due, method, numbers)
        played = self.game.apply(self.state, f"draw {draw['result']}")
        self._commit(played, source, 0, draw=draw)

    def close(self, source: str) -> None:
        """End the match as it stands, and show its secret."""
        if not self.is_closed:
            self._store([self._closing(self.state, self._secret, source)], self._secret)

    def reopen(self, source: str) -> None:
        """Go on with a match that was closed before its end."""
        if self.is_closed and not self.game.outcome(self.state):
            self._commit(Played(self.state, ()), source, 0)

    def renew_secret(self) -> None:
        """Commit to a new secret if this match came from a backup, which holds no open one."""
        if self._secret or self.is_closed:
            return
        fresh = new_secret()
        if self.is_untouched:  # nothing rests on the old one, so the match has still not begun
            (opening,) = chained([], [self.entries[0] | _committed(fresh)])
            self._journal.replace_opening(self.id, opening, fresh.value)
            self.entries, self._secret = (opening,), fresh.value
        else:
            self._store([_body(self._journal, "restore", "panel") | _committed(fresh)], fresh.value)

    def set_details(self, details: Details) -> None:
        self._journal.set_details(self.id, details)
        self.details = details

    def _closing(self, state: Any, secret: bytes, source: str) -> Json:
        return _body(
            self._journal, "close", source, result=result_of(self.game, state), secret=secret.hex()
        )

    def _commit(self, played: Played[Any], source: str, undo: int, **more: Any) -> None:
        journal, secret, kept = self._journal, self._secret, len(self.plays) - undo
        bodies = [_body(journal, "undo", source, undoes=p["seq"]) for p in self.plays[kept:][::-1]]
        plays, state, reached = [], self.states[kept], []
        if played.actions:
            plays.append((played, source, more))
        elif again := self._played_again(outlasting(self.plays[kept:]), state):
            plays, played = again, again[-1][0]
        for each, its_source, extra in plays:
            facts = {"actions": each.actions, "calls": each.calls, "rules": self.game.version}
            bodies.append(_body(journal, "play", its_source, **facts, **extra))
            reached.append(state := self.game.apply_all(state, each.actions).state)
        if self.is_closed:
            # The old secret has been shown, so later draws need a new one.
            fresh = new_secret()
            secret = fresh.value
            bodies.insert(0, _body(journal, "reopen", source) | _committed(fresh))
        if self.game.outcome(played.state):
            bodies.append(self._closing(played.state, secret, source))
        known = len(self.entries)
        if bodies:
            self._store(bodies, secret)
        self.plays[kept:] = standing(self.entries[known:])
        self.states.go_on_from(kept, reached)
        self.state = played.state
        self._checkpoint.follow(self.plays, self.states)

    def _played_again(
        self, plays: Sequence[Entry], state: Any
    ) -> list[tuple[Played[Any], str, Json]]:
        found: list[tuple[Played[Any], str, Json]] = []
        for play in plays:
            with suppress(Refused):  # it rested on what is undone, as a point taken off may
                played = self.game.apply_all(state, play["actions"])
                found.append((played, play["source"], {"repeats": play["seq"]}))
                state = played.state
        return found

    def _store(self, bodies: Sequence[Json], secret: bytes) -> None:
        added = chained(self.entries, bodies)
        self._journal.append(self.id, added, secret)
        self.entries, self._secret = (*self.entries, *added), secret


def _body(journal: Journal, kind: str, source: str, **facts: Any) -> Json:
    now = journal.calendar.now().isoformat(timespec="seconds")
    return {"kind": kind, "source": source, "time": now, **facts}


def _committed(secret: Secret) -> Json:
    entropy = {"source": secret.source, "fault": secret.fault}
    return {"commitment": commitment(secret.value), "entropy": entropy}
