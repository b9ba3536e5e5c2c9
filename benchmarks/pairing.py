"""How long a large Swiss takes to pair, round by round, and how good its pairings are.

Run from the project's root: python -m benchmarks.pairing [PLAYERS] [ROUNDS]
"""

import random
import sys
import time
from collections import Counter

from events.tournaments.ledger import Ledger
from events.tournaments.model import Event
from tests.events.playing import by_chance, by_seed, event_of, pair, play

FIELDS = {
    "the better seed wins": lambda: by_seed,
    "coin tosses, no draws": lambda: by_chance(random.Random(1), ("first", "second")),
    "one game in five drawn": lambda: by_chance(random.Random(2)),
    "the first seat always wins": lambda: by_chance(random.Random(3), ("first",)),
}


def faults(event: Event) -> int:
    """Rematches, second byes, and players who were three seats ahead or had one seat thrice."""
    met = Counter(frozenset(pairing.entrants) for pairing in event.pairings())
    return sum(count - 1 for count in met.values()) + sum(
        any(
            abs(sum(seats[: at + 1])) > 2 or abs(sum(seats[at : at + 3])) > 2
            for at in range(len(seats))
        )
        for seats in map(Ledger(event).seats, (entrant.id for entrant in event.entrants))
    )


def main(players: int = 400, round_count: int = 9) -> None:
    for name, results in FIELDS.items():
        event, outcome_of = event_of(players, "swiss", round_count=round_count), results()
        seconds, gaps = [], []
        for _ in range(round_count):
            points, started = Ledger(event).points, time.process_time()
            pairings = pair(event)
            seconds.append(time.process_time() - started)
            gaps += [abs(points[p.first] - points[p.second]) for p in pairings if p.second]
            play(event, outcome_of)
        print(f"{name}: slowest {max(seconds):.2f} s, {faults(event)} faults,", end=" ")
        print(
            f"{gaps.count(0) / len(gaps):.0%} of games between equal scores, widest gap {max(gaps)}"
        )
        print("   ", " ".join(f"{took:.2f}" for took in seconds))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
