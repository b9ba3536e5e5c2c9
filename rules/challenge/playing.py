"""The challenge's actions. Moves and shots are the basketball rules' own."""

from collections.abc import Sequence
from dataclasses import replace

from rules.basketball.actions import play
from rules.basketball.notation import parse_layout, spell, words_of
from rules.basketball.state import Layout, State
from rules.challenge.positions import ROUNDS, position
from rules.challenge.sightings import NOBODY_HAS_IT, NOTHING_MOVED, attempt, laying
from rules.challenge.state import Challenge, Round, Stage, in_points
from rules.challenge.steps import best_shot, best_step, court_with, worth
from rules.challenge.words import prompt
from rules.errors import Refused
from rules.game import Call, Played

_MOVES = ("step", "dribble", "pass", "call")


def apply(challenge: Challenge, action: str) -> Played[Challenge]:
    verb, *rest = words = words_of(action)
    action = " ".join(words)
    match verb, challenge.stage:
        case "see", _:
            return _see(replace(challenge, seen=parse_layout(rest)))
        case "end", Stage.LAYING | Stage.REVIEW:
            return _press_done(challenge)
        case "ready", Stage.LAYING:
            return _ready(challenge, parse_layout(rest))
        case "shoot", Stage.STEPPING if not rest:
            return _press_shoot(challenge)
        case _, Stage.STEPPING if verb in _MOVES:
            return _move(challenge, action)
        case "again", Stage.STEPPING if not rest:
            return Played(replace(challenge, court=court_with(challenge.laid)), (action,))
        case "draw", Stage.SHOOTING:
            return _on_court(challenge, action)
        case "next", Stage.REVIEW if not rest:
            return _next(challenge)
    raise Refused("Not now. {due}", due=prompt(challenge))


def _then(first: Played[Challenge], actions: Sequence[str]) -> Played[Challenge]:
    for action in actions:
        more = apply(first.state, action)
        first = Played(more.state, first.actions + more.actions, first.calls + more.calls)
    return first


def _see(challenge: Challenge) -> Played[Challenge]:
    """A position that is seen to be laid begins its round, with no button."""
    if challenge.stage == Stage.LAYING and challenge.seen:
        found = laying(challenge.wanted, challenge.seen)
        if not (found.empty or found.strays):
            return _ready(challenge, found.right)
    return Played(challenge, ())


def _press_done(challenge: Challenge) -> Played[Challenge]:
    if challenge.stage == Stage.REVIEW:
        played = _next(challenge)
        has_no_board = challenge.is_by_touch and challenge.seen is None
        return (
            _then(played, ["ready"])
            if has_no_board and played.state.stage == Stage.LAYING
            else played
        )
    if challenge.seen is None:
        return _ready(challenge, {})
    if not (played := _see(challenge)).actions:
        raise Refused("{reason}", reason=prompt(challenge))
    return played


def _ready(challenge: Challenge, pieces: Layout) -> Played[Challenge]:
    """With no pieces named, the round is played by touch."""
    laid = pieces or challenge.wanted
    found = laying(challenge.wanted, laid)
    if found.empty or found.right != laid:
        raise Refused("That is not this round's position.")
    begun = replace(
        challenge, stage=Stage.STEPPING, laid=laid, court=court_with(laid), is_by_touch=not pieces
    )
    return Played(begun, (spell("ready", pieces),))


def _move(challenge: Challenge, action: str) -> Played[Challenge]:
    if action.startswith("call") and action.split()[1:2] != ["steal"]:
        raise Refused("{action!r} is not an action of this game.", action=action[:60])
    return _on_court(challenge, action)


def _press_shoot(challenge: Challenge) -> Played[Challenge]:
    if (seen := challenge.watched) is not None:
        tried = attempt(challenge, seen)
        if not tried.actions:
            raise Refused("{reason}", reason=tried.warning)
        return _then(Played(challenge, ()), tried.actions)
    # A button that is pressed idly, or twice, must not spend a shot.
    if challenge.court.layout == challenge.laid:
        raise Refused("{reason}", reason=NOTHING_MOVED)
    if (shot := best_shot(challenge.court)) is None:
        raise Refused("{reason}", reason=NOBODY_HAS_IT)
    court = challenge.court.copy()
    court.walks = {}  # the defenders stand still, so the attackers' next team step has begun
    play(court, f"shoot {shot.shooter}")
    return Played(replace(challenge, stage=Stage.SHOOTING, court=court), ("shoot",))


def _on_court(challenge: Challenge, action: str) -> Played[Challenge]:
    court = challenge.court.copy()
    play(court, action)
    if not court.calls:
        return Played(replace(challenge, court=court), (action,))
    played = _round_of(challenge, court)
    review: Call = {
        "call": "review",
        "expected": in_points(played.expected),
        "best": in_points(worth(best_step(challenge.laid).shot)),
    }
    after = replace(challenge, stage=Stage.REVIEW, court=court, rounds=(*challenge.rounds, played))
    return Played(after, (action,), (*court.calls, review))


def _round_of(challenge: Challenge, after: State) -> Round:
    if (shot := challenge.court.shot) is None:
        return Round(challenge.laid, None)
    return Round(challenge.laid, shot, after.score["red"], worth(shot))


def _next(challenge: Challenge) -> Played[Challenge]:
    if len(challenge.rounds) == ROUNDS:
        finish = {
            "call": "finish",
            "points": challenge.points,
            "expected": in_points(challenge.expected),
        }
        return Played(replace(challenge, stage=Stage.OVER), ("next",), (finish,))
    laid = position(challenge.set_number, len(challenge.rounds))
    after = replace(
        challenge, stage=Stage.LAYING, laid=laid, court=court_with(laid), is_by_touch=False
    )
    return Played(after, ("next",))
