"""Seeded random basketball, lively enough to reach every rule."""

from collections import defaultdict

from rules.basketball import choices
from rules.basketball.court import CELLS, PLAYERS, is_front_court, team_of, throw_in_file, zone
from rules.basketball.game import BASKETBALL
from rules.basketball.notation import spell
from rules.basketball.state import Phase
from rules.cells import Cell

_WEIGHTS = {"step": 9, "dribble": 3, "pass": 4, "lob": 0.3, "end": 2, "shoot": 5, "run": 6}


def random_setup(rng, state, reach=4):
    """The nine stand within `reach` steps of one cell, so a small reach makes a crowd."""
    offence = state.offence
    front = [cell for cell in CELLS if is_front_court(offence, cell)]
    middle = rng.choice([cell for cell in front if 2 <= cell.rank <= 8])
    thrower = rng.choice([name for name in PLAYERS if team_of(name) == offence])
    stand = Cell(throw_in_file(offence), rng.randrange(11))
    cells = rng.sample([cell for cell in front if cell.distance(middle) <= reach], 9)
    layout = dict(zip((name for name in PLAYERS if name != thrower), cells, strict=True))
    spots = sorted(cell for cell in zone(stand) if not is_front_court(offence, cell))
    return spell("setup", layout | {thrower: stand, "ball": rng.choice(spots)})


def random_action(rng, state, care=0.9):
    """An action that is not refused. With chance `care`, one that loses no ball is preferred."""
    if state.phase == Phase.SETUP:
        return random_setup(rng, state, rng.choice((2, 3, 8)))
    by_verb = defaultdict(list)
    for action in choices.candidates(state):
        by_verb[action.split()[0]].append(action)
    for actions in by_verb.values():
        rng.shuffle(actions)
    is_careful, fallback = rng.random() < care and state.phase == Phase.TEAM_STEP, None
    while by_verb:
        (verb,) = rng.choices(list(by_verb), [_WEIGHTS.get(verb, 3) for verb in by_verb])
        action = by_verb[verb].pop()
        if not by_verb[verb]:
            del by_verb[verb]
        if after := choices.trial(state, action):
            if not (is_careful and after.calls):
                return action
            fallback = action
    return fallback


def random_match(rng, options, most=3000):
    """Each state, the action played in it, and what that brought."""
    state = BASKETBALL.start(options, None)
    for _ in range(most):
        if BASKETBALL.outcome(state):
            return
        action = random_action(rng, state)
        played = BASKETBALL.apply(state, action)
        yield state, action, played
        state = played.state


def team_steps(rng, options, most=3000):
    """Each team step that ends with Done: its first state, and the state just before Done."""
    first = None
    for state, action, _ in random_match(rng, options, most):
        if state.phase != Phase.TEAM_STEP:
            first = None
        elif action == "end":
            yield first or state, state
            first = None
        else:
            first = first or state
            if choices.trial(state, action).phase != Phase.TEAM_STEP:
                first = None
