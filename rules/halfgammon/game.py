"""Half-gammon as a `Game`. Each die is a draw, and a step is `12/10`, `bar/11` or `2/off`."""

import re
from dataclasses import replace

from rules.errors import Refused
from rules.game import Call, DrawDue, Game, Json, Outcome, Played
from rules.halfgammon import moves
from rules.halfgammon.moves import Step
from rules.halfgammon.position import COLOUR_NAMES, COLOURS, ENDS, Position, Turn, other, start
from rules.halfgammon.variants import OFF, Variant, dice_of
from rules.text import Text, plain

_STEP = re.compile(r"(bar|[0-9]{1,2})/(off|[0-9]{1,2})\*?")
_SENTENCES = {
    "opening": Text("Black throws {first} and White {second}: {side} starts, with those dice."),
    "tie": Text("Both throw {first}, so both throw again."),
    "throw": Text("{side} throws {first} and {second}."),
    "doubles": Text("{side} throws double {first}: four moves."),
    "hit": Text("{side} hits a lone checker, which goes to the bar."),
    "no_move": Text("{side} cannot move any further."),
    "single": Text("{winner} has borne off every checker, and wins 1 point."),
    "gammon": Text("Gammon! {winner} wins 2 points: the loser has borne none off."),
    "backgammon": Text(
        "Backgammon! {winner} wins 3 points: the loser has borne none off, and has a checker on "
        "the bar or in the winner's home."
    ),
    "resign": Text("{winner} wins by resignation."),
}


def spell(variant: Variant, step: Step) -> str:
    return f"{'bar' if step.start == variant.bar else step.start}/{step.end or 'off'}"


def read_step(variant: Variant, word: str) -> tuple[int, int]:
    """Where a step starts and ends."""
    if not (found := _STEP.fullmatch(word)):
        raise Refused("{word!r} is not a move: write 12/10, bar/11 or 2/off.", word=word)
    first, last = found.groups()
    return variant.bar if first == "bar" else int(first), OFF if last == "off" else int(last)


def legal_steps(position: Position) -> list[Step]:
    dice = position.dice
    return moves.legal_steps(position.variant, position.sides, dice) if dice else []


def apply(position: Position, action: str) -> Played[Position]:
    if position.outcome:
        raise Refused("The game is over.")
    match plain(action).split():
        case ["draw", number]:
            return _throw(position, number)
        case ["resign", "black" | "white" as loser]:
            # Resigning costs what losing now would, so that it is no way out of a gammon.
            ended, call = _won_by(position, other(loser), "resign")
            return Played(ended, (f"resign {loser}",), (call,))
        case [first, *rest] if rest and _STEP.fullmatch(first):
            return HALF_GAMMON.apply_all(position, [first, *rest])
    return _move(position, *read_step(position.variant, plain(action)))


def _draw_due(position: Position) -> DrawDue | None:
    if position.outcome or position.dice:
        return None
    turn = position.turn
    side = COLOUR_NAMES[turn.colour or COLOURS[len(turn.thrown)]]
    if turn.colour is None:
        question = Text("{side} throws one die, to see who starts.", side=side)
    elif turn.thrown:
        question = Text("{side}: the second die.", side=side)
    else:
        question = Text("{side}: throw the dice.", side=side)
    return DrawDue(position.variant.faces, "die", question, bool(turn.thrown), is_one_die=True)


def _throw(position: Position, number: str) -> Played[Position]:
    faces, turn = position.variant.faces, position.turn
    if position.dice:
        raise Refused("No draw is due.")
    if number not in map(str, range(1, faces + 1)):
        raise Refused("A die shows 1 to {faces}.", faces=faces)
    actions, turn = (f"draw {number}",), replace(turn, thrown=(*turn.thrown, int(number)))
    if len(turn.thrown) == 1:
        return Played(replace(position, turn=turn), actions)
    first, second = turn.thrown
    name = "doubles" if first == second else "throw"
    if turn.colour is None:
        if first == second:
            again = replace(position, turn=Turn(None), last_turn=turn)
            return Played(again, actions, ({"call": "tie", "dice": [first, second]},))
        name, turn = "opening", replace(turn, colour=COLOURS[second > first])
    call = {"call": name, "side": turn.colour, "dice": [first, second]}
    return _going_on(replace(position, turn=turn, dice=dice_of(first, second)), actions, [call])


def _move(position: Position, first: int, last: int) -> Played[Position]:
    if due := _draw_due(position):
        raise Refused("Not now. {due}", due=due.question)
    variant, mover, before = position.variant, position.mover, position.sides
    # Where either die would bear a checker off, both are as good for the rest of the turn.
    step = next((step for step in legal_steps(position) if step[:2] == (first, last)), None)
    if step is None:
        raise Refused("{reason}", reason=_why_not(position, first, last))
    sides = moves.after(variant, before, step)
    calls = [{"call": "hit", "side": mover, "point": last}] if sides.other != before.other else []
    position = replace(
        position,
        checkers={mover: sides.mover, other(mover): sides.other},
        turn=replace(position.turn, steps=(*position.turn.steps, step)),
        dice=moves.without(position.dice, step.die),
    )
    return _going_on(position, (spell(variant, step),), calls)


def _going_on(position: Position, actions: tuple[str, ...], calls: list[Call]) -> Played[Position]:
    """End the game, or the turn, if nothing is left of it."""
    mover = position.mover
    if position.sides.mover[0] == OFF:
        position, call = _won_by(position, mover)
        calls.append(call)
    elif not legal_steps(position):
        calls += [{"call": "no_move", "side": mover}] if position.dice else []
        position = replace(position, turn=Turn(other(mover)), dice=(), last_turn=position.turn)
    return Played(position, actions, tuple(calls))


def _won_by(position: Position, winner: str, end: str = "") -> tuple[Position, Call]:
    points = position.variant.points_lost(position.checkers[other(winner)])
    outcome = Outcome(winner, end or ENDS[points - 1])
    call = {"call": outcome.end, "winner": winner, "points": points}
    return replace(position, dice=(), outcome=outcome, points_won=points), call


def _why_not(position: Position, first: int, last: int) -> Text:
    variant, (mover, against) = position.variant, position.sides
    if first == OFF or first not in mover:
        return Text("{side} has no checker there.", side=COLOUR_NAMES[position.mover])
    if mover[0] == variant.bar != first:
        return Text("The checker on the bar must come in first.")
    if last == OFF and mover[0] > variant.home:
        return Text("Bring every checker home, to points 1 to {home}, first.", home=variant.home)
    by_one_die = (
        step for die in position.dice for step in moves.steps(variant, mover, against, die)
    )
    if any(step[:2] == (first, last) for step in by_one_die):
        return Text("Both dice must be used if they can be; if only one can, the higher.")
    if last != OFF and first - last in position.dice:
        return Text("Point {point} is held by two or more of the other side.", point=last)
    dice = ", ".join(map(str, position.dice))
    return Text("No one die makes that move. Still to play: {dice}.", dice=dice)


def _legal_actions(position: Position) -> list[str]:
    if due := _draw_due(position):
        return [f"draw {number}" for number in range(1, due.sides + 1)]
    return list(dict.fromkeys(spell(position.variant, step) for step in legal_steps(position)))


def _to_move(position: Position) -> str | None:
    return None if position.outcome else position.turn.colour


def _summary(position: Position) -> Json:
    variant, outcome = position.variant, position.outcome
    winner, sides = outcome and outcome.winner, {own: position.checkers[own] for own in COLOURS}
    return {
        "winner": winner,
        "end": outcome and outcome.end,
        "score": {colour: position.points_won * (colour == winner) for colour in COLOURS},
        "to_move": _to_move(position),
        "dice": list(position.dice),
        **{own: [side.count(at) for at in range(1, variant.bar)] for own, side in sides.items()},
        "bar": {colour: side.count(variant.bar) for colour, side in sides.items()},
        "off": {colour: side.count(OFF) for colour, side in sides.items()},
    }


def _explain(call: Call) -> Text:
    names = {key: COLOUR_NAMES[call[key]] for key in ("side", "winner") if key in call}
    first, second = call.get("dice", (0, 0))
    return Text(_SENTENCES[call["call"]].template, first=first, second=second, **names)


def _describe(action: str) -> Text | None:
    match action.split("/"):
        case ["bar", last]:
            return Text("From the bar to {last}.", last=last)
        case [first, "off"]:
            return Text("Off from {first}.", first=first)
        case [first, last]:
            return Text("From {first} to {last}.", first=first, last=last)
    return None


HALF_GAMMON: Game[Position] = Game(
    name="halfgammon",
    version=1,
    sides=COLOURS,
    start=start,
    options=lambda position: {"variant": position.variant.name},
    apply=apply,
    legal_actions=_legal_actions,
    to_move=_to_move,
    draw_due=_draw_due,
    outcome=lambda position: position.outcome,
    summary=_summary,
    explain=_explain,
    describe=_describe,
)
