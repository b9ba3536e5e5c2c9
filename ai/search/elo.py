"""Elo from results, with 95% intervals."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)
ELO_PER_LOGIT = 400 / math.log(10)


@dataclass(frozen=True)
class Rating:
    elo: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.elo:+.0f} ({self.low:+.0f} to {self.high:+.0f})"


@dataclass(frozen=True)
class Score:
    """One player's results against another. Scores add up."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    def __str__(self) -> str:
        low, high = self.interval
        counts = f"+{self.wins} ={self.draws} -{self.losses}"
        return f"{counts}: {self.share:.1%} ({low:.1%} to {high:.1%}), Elo {self.rating}"

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, for the share. It keeps a width at a clean sweep, and errs wide with draws."""
        share, prior = self.share, Z * Z / self.games
        middle = (share + prior / 2) / (1 + prior)
        margin = math.sqrt(prior * share * (1 - share) + prior * prior / 4) / (1 + prior)
        return middle - margin if share > 0 else 0.0, middle + margin if share < 1 else 1.0

    @property
    def rating(self) -> Rating:
        """The difference in Elo. It is infinite at a clean sweep, but one of its limits is not."""
        return Rating(*map(_elo_of, (self.share, *self.interval)))


def _elo_of(share: float) -> float:
    if share in (0, 1):
        return math.inf if share else -math.inf
    return ELO_PER_LOGIT * math.log(share / (1 - share))


def ratings(scores: Mapping[tuple[str, str], Score], anchor: str) -> dict[str, Rating]:
    """Everyone's Elo above `anchor`, best first, from each pair's score (the first one's).

    This is the Bradley-Terry fit, by Newton's method. Each pair is given one extra draw, which
    keeps a clean sweep finite. Everyone must be linked to the anchor by games.
    """
    import numpy as np

    names = sorted({name for pair in scores for name in pair} - {anchor})
    pairs = np.array([[(name == a) - (name == b) for name in names] for a, b in scores], float)
    games = np.array([score.games + 1 for score in scores.values()])
    points = np.array([score.wins + (score.draws + 1) / 2 for score in scores.values()])
    logits = np.zeros(len(names))
    for _ in range(50):
        expected = 1 / (1 + np.exp(-pairs @ logits))
        covariance = np.linalg.inv(pairs.T * (games * expected * (1 - expected)) @ pairs)
        logits += covariance @ pairs.T @ (points - games * expected)
    elos = (ELO_PER_LOGIT * logits).tolist()
    margins = (ELO_PER_LOGIT * Z * np.sqrt(np.diag(covariance))).tolist()
    rated = {anchor: Rating(0, 0, 0)} | {
        name: Rating(elo, elo - margin, elo + margin)
        for name, elo, margin in zip(names, elos, margins, strict=True)
    }
    return dict(sorted(rated.items(), key=lambda pair: -pair[1].elo))
