"""The coach's reasons, each with its expected points."""

from collections.abc import Sequence

from ai.basketball.ball import STOLEN
from ai.basketball.spelling import Script
from rules.basketball.odds import Odds
from rules.basketball.shooting import shot_in_hand
from rules.basketball.state import State
from rules.text import Text

NO_CLEAN_STEP = Text("There is no safe way to keep the ball.")
LIKELIER_TO_WIN = Text(
    "At this stage of the match, that is likelier to win than going for the most points."
)
RUNS_OUT_THE_CLOCK = Text("Keep the ball until time runs out: that is safer than a shot.")


def figure(points: float) -> str:
    return f"{points:.2f}"


def for_shot(state: State, actions: Sequence[str], points: float) -> tuple[Text, ...]:
    script = Script(state)
    for action in actions:
        script.play(action)
    return for_odds(shot_in_hand(script.state), points)


def for_odds(shot: Odds, points: float) -> tuple[Text, ...]:
    """`points` allows for the defenders' answer and the rebound."""
    plain = figure(shot.chance * shot.value / 100)
    shoot = Text(
        "Shoot with {piece}: {chance}% for {value} is {points} expected points.",
        piece=shot.shooter,
        chance=shot.chance,
        value=shot.value,
        points=plain,
    )
    if figure(points) == plain:
        return (shoot,)
    return shoot, Text("With blocks, fouls and rebounds it is {points}.", points=figure(points))


def for_move(points: float, expects_reply: bool) -> Text:
    if expects_reply:
        return Text(
            "Move first: against good defence the next shot is worth {points} expected points.",
            points=figure(points),
        )
    return Text(
        "Move first: if nobody defends it, the next shot is worth {points} expected points.",
        points=figure(points),
    )


def for_waiting(points_now: float) -> Text:
    return Text(
        "A shot now is worth {points}, and there is time to look for a better one.",
        points=figure(points_now),
    )


def for_defence(score: float, points: float) -> Text:
    if score == STOLEN:
        return Text("This steals the ball, and leaves them 0 expected points.")
    return Text("This holds their best shot to {points} expected points.", points=figure(points))
