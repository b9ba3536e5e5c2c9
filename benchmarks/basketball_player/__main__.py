"""Matches between the basketball players, with their violations and thinking times.

Run from the project's root: python -m benchmarks.basketball_player [--help]
"""

import argparse
import json
import statistics

from ai.search.elo import ratings
from benchmarks.basketball_player.matches import LEVELS, Matches
from rules.basketball.game import BASKETBALL


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", default=["beginner", "intermediate", "advanced"])
    parser.add_argument(
        "--players", nargs="+", choices=[*LEVELS, "greedy"], default=["strong", "greedy"]
    )
    parser.add_argument("--options", type=json.loads, default={"periods": 0}, help="as JSON")
    parser.add_argument("--matches", type=int, default=200, help="for each pair")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    for level in asked.rules:
        matches = Matches(asked.players)
        start = BASKETBALL.start({"level": level, **asked.options}, None)
        scores = matches.arena.round_robin([start] * (asked.matches // 2), asked.seed)
        print(level, flush=True)
        for (one, other), score in scores.items():
            print(f"  {one} against {other}: {score}")
        for name, rating in ratings(scores, asked.players[-1]).items():
            times = [1000 * seconds for seconds in matches.times[name]]
            print(
                f"  {name}: Elo {rating}; {matches.violations(name)} violations in {len(times)} "
                f"turns; mean {statistics.fmean(times):.1f} ms, longest {max(times):.0f} ms",
                flush=True,
            )


if __name__ == "__main__":
    main()
