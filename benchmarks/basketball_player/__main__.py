"""Matches between the basketball players, with their violations and thinking times.

Run from the project's root: python -m benchmarks.basketball_player [--help]
"""

import argparse
import json
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any

from ai.basketball import player
from ai.search.elo import Score, ratings
from benchmarks.basketball_player.matches import LEVELS, Matches
from benchmarks.basketball_player.release import Release
from games.basketball.plug import PLUG
from rules.basketball.game import BASKETBALL
from rules.game import Json

_RULES = ("five_minutes", "beginner", "intermediate", "advanced")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=_RULES, default=_RULES[1:])
    parser.add_argument("--players", nargs="+", choices=[*LEVELS, "greedy", "release"])
    parser.add_argument(
        "--release", type=Path, metavar="FOLDER", help="an unpacked release, to play its top level"
    )
    parser.add_argument(
        "--options",
        type=json.loads,
        default={"periods": 0},
        help="as JSON, for what the rules leave open",
    )
    parser.add_argument("--matches", type=int, default=200, help="for each pair")
    parser.add_argument("--seconds", type=float, default=1.0, help="allowed for a decision")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--record", type=Path, metavar="FILE", help="keeps each result, to go on after a stop"
    )
    asked = parser.parse_args()
    asked.players = asked.players or ["strong", "release" if asked.release else "greedy"]
    if "release" in asked.players and not asked.release:
        parser.error("the player `release` needs --release FOLDER")
    return asked


def _play(match: Json, release: Release | None) -> Json:
    """The pair take turns to be red."""
    pair = match["pair"]
    matches, order = Matches(pair, match["seconds"], release), -1 if match["number"] % 2 else 1
    seed = Random(f"{match['seed']} {match['number']}").getrandbits(32)
    red, blue = pair[::order]
    score = matches.arena.play(BASKETBALL.start(match["options"], None), red, blue, seed)
    wins, draws, losses = (score.wins, score.draws, score.losses)[::order]
    players = {
        name: {
            "violations": matches.violations(name),
            "turns": len(times),
            "seconds": sum(times),
            "longest": max(times, default=0),
        }
        for name in pair
        for times in [matches.times[name]]
    }
    return {"match": match, "score": [wins, draws, losses], "players": players}


def _results(asked: argparse.Namespace, options: Json, release: Release | None) -> Iterator[Json]:
    lines = asked.record.read_text().splitlines() if asked.record and asked.record.exists() else []
    known = {json.dumps(result["match"]): result for result in map(json.loads, lines)}
    for pair in combinations(asked.players, 2):
        for number in range(asked.matches):
            match = {"options": options, "pair": pair, "seconds": asked.seconds}
            match |= {"seed": asked.seed, "number": number}
            if not (result := known.get(json.dumps(match))):
                result = _play(match, release)
                if asked.record:
                    with asked.record.open("a") as record:
                        record.write(json.dumps(result) + "\n")
            yield result


def _report(results: list[Json], anchor: str) -> None:
    scores: dict[Any, Score] = {}
    for result in results:
        pair = tuple(result["match"]["pair"])
        scores[pair] = scores.get(pair, Score()) + Score(*result["score"])
    for (one, other), score in scores.items():
        print(f"  {one} against {other}: {score}")
    for name, rating in ratings(scores, anchor).items():
        own = [result["players"][name] for result in results if name in result["players"]]
        violations, turns, seconds = (
            sum(one[key] for one in own) for key in ("violations", "turns", "seconds")
        )
        print(
            f"  {name}: Elo {rating}; {violations} violations in {turns} turns; mean "
            f"{1000 * seconds / turns:.1f} ms, longest "
            f"{1000 * max(one['longest'] for one in own):.0f} ms",
            flush=True,
        )


def main() -> None:
    asked = _arguments()
    release = Release(asked.release) if asked.release else None
    player.warm_up()
    for rules in asked.rules:
        print(rules, flush=True)
        options = asked.options | dict(PLUG.presets[rules].options)
        _report(list(_results(asked, options, release)), asked.players[-1])
    if release:
        release.close()


if __name__ == "__main__":
    main()
