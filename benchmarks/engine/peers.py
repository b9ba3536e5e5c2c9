"""Our engine against another Gomocup engine, both as programs, refereed by the rules.

    python -m benchmarks.engine.peers PATH/pbrain-x OPENINGS.txt --results games.jsonl

The openings are played in turn, once with each colour, until there are enough games. Those already
in the results are not played again.
"""

import argparse
import json
import os
import sys
import time
from itertools import cycle, islice, product
from pathlib import Path

from ai.gomoku.outside import EngineFailed, OutsideEngine
from ai.search.elo import Score
from rules.gomoku.game import GOMOKU
from rules.gomoku.lines import COLOURS, other

OURS = (sys.executable, "-m", "boardside", "engine")
_SETTLING_SECONDS = 0.005  # Rapfi drops a command that comes hard on the heels of its move


def read_openings(path: Path) -> list[str]:
    lines = path.read_text().splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def play(ours: OutsideEngine, peer: OutsideEngine, opening: str, colour: str, args) -> dict:
    start = GOMOKU.start({"rule": args.rule, "size": args.size}, None)
    state = GOMOKU.apply_all(start, opening.split()).state
    engines = {colour: ours, other(colour): peer}
    spent = {side: [] for side in COLOURS}
    ours.new_game(state, args.ms / 1000)
    peer.new_game(state, args.peer_ms / 1000)
    while not state.outcome:
        time.sleep(_SETTLING_SECONDS)
        began = time.monotonic()
        move = engines[state.to_move].move(state)
        spent[state.to_move].append(round(1000 * (time.monotonic() - began)))
        state = GOMOKU.apply(state, str(move)).state
    return {
        "colour": colour,
        "winner": state.outcome.winner,
        "end": state.outcome.end,
        "moves": " ".join(map(str, state.moves)),
        "our_ms": spent[colour],
        "peer_ms": spent[other(colour)],
        "load": round(os.getloadavg()[0], 1),
    }


def report(games: list[dict], args) -> None:
    wins = sum(game["winner"] == game["colour"] for game in games)
    draws = sum(game["winner"] == "draw" for game in games)
    print(Score(wins, draws, len(games) - wins - draws))
    for who, key, limit in (("ours", "our_ms", args.ms), ("peer", "peer_ms", args.peer_ms)):
        spent = [ms for game in games for ms in game[key]]
        print(
            f"{who}: {len(spent)} moves, mean {sum(spent) / len(spent):.0f} ms,"
            f" slowest {max(spent)} ms, {sum(ms > limit for ms in spent)} over the limit"
        )
    print(f"mean load: {sum(game['load'] for game in games) / len(games):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the other engine's path")
    parser.add_argument("openings", type=Path, help="one a line, such as `h8 i9 k6`")
    parser.add_argument("--results", type=Path, required=True)
    parser.add_argument("--skip", type=int, default=0, help="how many openings to leave out first")
    parser.add_argument("--count", type=int, help="how many of the rest to use")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--ms", type=int, default=200, help="ours, for a move")
    parser.add_argument("--peer-ms", type=int, default=200)
    parser.add_argument("--rule", default="freestyle")
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument("--minutes", type=float, default=600, help="start no game after this long")
    args = parser.parse_args()

    openings = read_openings(args.openings)[args.skip :][: args.count]
    schedule = list(islice(cycle(product(openings, COLOURS)), args.games))
    args.results.touch()
    games = [json.loads(line) for line in args.results.read_text().splitlines()]
    end = time.monotonic() + 60 * args.minutes
    with OutsideEngine(OURS) as ours:
        for opening, colour in schedule[len(games) :]:
            if time.monotonic() > end:
                break
            with OutsideEngine([args.engine]) as peer:  # not every engine forgets at START
                games.append(play(ours, peer, opening, colour, args))
            with args.results.open("a") as results:
                print(json.dumps(games[-1]), file=results)
    print(f"{len(games)} of {len(schedule)} games")
    report(games, args)


if __name__ == "__main__":
    try:
        main()
    except EngineFailed as failure:
        sys.exit(str(failure))
