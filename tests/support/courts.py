"""Short ways to write a basketball position and play from it."""

from rules.basketball.game import BASKETBALL

RED_SETUP = "R1=i6 R2=l6 R3=m3 R4=m9 R5=n7 B1=o5 B2=p8 B3=o2 B4=o10 B5=q5 ball=i6"
BLUE_SETUP = "B1=j6 B2=g6 B3=f3 B4=f9 B5=e7 R1=d5 R2=c8 R3=d2 R4=d10 R5=b5 ball=j6"


def placed(pieces):
    return dict(word.split("=") for word in pieces.split())


def state_of(level, pieces=None, start=(), **options):
    position = pieces and {"offence": "red", "pieces": placed(pieces), **dict(start)}
    return BASKETBALL.start({"level": level, **options}, position)


def play(level, pieces, actions, start=(), **options):
    """The result of `actions`, with semicolons between, and the calls' names under `named`."""
    state = state_of(level, pieces, start, **options)
    result = BASKETBALL.replay(state, [action for action in actions.split(";") if action.strip()])
    return result | {"named": [call["call"] for call in result["calls"]]}


def refusal(*arguments, **options):
    """Why the last action is refused. Fails if it is not, or if an earlier one is."""
    result = play(*arguments, **options)
    assert result["refused"], result
    assert result["refused"]["index"] == arguments[2].count(";"), result["refused"]
    return result["refused"]["reason"]


def calls(*arguments, **options):
    result = play(*arguments, **options)
    assert result["refused"] is None
    return result["named"]
