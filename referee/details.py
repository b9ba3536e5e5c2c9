"""What is kept beside a match and outside its hash chain, so that it can be mended or erased."""

from collections.abc import Mapping
from typing import Any

from referee.draws import read_method
from rules.basketball.options import MOST_PEOPLE
from rules.errors import BadInput
from rules.game import Game, Json
from rules.options import listed, named_values
from rules.text import plain

LONGEST_NAME = 60
OFFICIALS = ("referee", "assistant", "scorer")


def read_details(game: Game[Any], asked: Mapping[str, Any], given: Mapping[str, Any]) -> Json:
    """asked: the options as people chose them. given: `names`, `people`, `officials`, `draws`."""
    names = named_values("names", given.get("names", {}), game.sides)
    people = named_values("people", given.get("people", {}), game.sides)
    officials = named_values("officials", given.get("officials", {}), OFFICIALS)
    return {
        "officials": {post: read_name(officials.get(post, "")) for post in OFFICIALS},
        "asked": {plain(option): value for option, value in asked.items()},
        "draws": read_method(given.get("draws", "generator")),
        "names": {side: read_name(names.get(side, "")) for side in game.sides},
        "people": {side: _people(people.get(side, [])) for side in game.sides},
    }


def read_name(name: object) -> str:
    tidy = "".join(filter(str.isprintable, " ".join(str(name).split())))
    if len(tidy) > LONGEST_NAME:
        raise BadInput("A name may have up to {most} characters.", most=LONGEST_NAME)
    return tidy


def _people(names: object) -> list[str]:
    people = [name for name in map(read_name, listed("people", names)) if name]
    if len(people) > MOST_PEOPLE:
        raise BadInput("A team may have up to {most} people.", most=MOST_PEOPLE)
    return people
