"""Reads a court with no markers, and plain counters, once a person has shown which is which."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import cv2
import numpy as np

from rules.basketball.court import (
    BALL,
    PLAYERS,
    TEAMS,
    Court,
    is_on_court,
    is_within_apron,
    team_of,
)
from rules.cells import Cell, parse_cell
from rules.errors import BadInput
from rules.text import Text
from vision.court._arrays import Levels, Numbers, Points, lengths
from vision.court._dots import PRINTED
from vision.court._findings import Findings, cells_where
from vision.court._flat import FlatView
from vision.court._footing import UNKNOWN, Face, Footing, Footings
from vision.court._lens import CORNER_SPOTS, Lens
from vision.court._network import Disc, Survey
from vision.court._palette import KINDS, Light, Palette, coarse, has_changed, stand_out
from vision.court._roster import Place, Roster
from vision.kit import court_format
from vision.sighting import Image

LEAST_CHANCE = 0.03  # low, so that even a faint ring in the print is learnt as a fixture
_FAINT, _LIKELY, _PLAIN = 0.08, 0.35, 0.8
_OUTSIDE = 12  # the survey's pixels beyond the lines
_TAP_REACH = 14.0  # mm
_NO_DOTS = np.zeros(len(PRINTED))
_TAPPED = {"red": Text("a red piece"), "blue": Text("a blue piece"), BALL: Text("the ball")}


@dataclass(frozen=True)
class Fixture:
    """Something round that was there from the start and is not a piece, such as a basket."""

    point: Points
    colour: Numbers


class Faces(NamedTuple):
    plain: list[Face]
    faint: list[Face]  # too faint to count: a counter the colour of the court, perhaps


class OwnSet:
    """What is known of the counters: their colours, and where each number is."""

    def __init__(
        self,
        light: Light,
        palette: Palette,
        places: dict[str, Place],
        doubted: set[str],
        fixtures: list[Fixture],
    ) -> None:
        self._light, self._palette, self._fixtures = light, palette, fixtures
        self._rosters = {}
        for team in TEAMS:
            names = [name for name in PLAYERS if team_of(name) == team]
            own = {name: place for name, place in places.items() if name in names}
            self._rosters[team] = Roster(names, own, doubted & own.keys())
        self._unnumbered = Findings()
        self._leans: Points | None = None
        self._first: Levels | None = None  # the first view, coarse
        self._last_whole: FlatView | None = None  # the last view with nothing out of sight
        self._held_then: set[Cell] = set()

    @classmethod
    def from_taps(cls, view: FlatView, found: Survey, taps: dict[str, Points]) -> "OwnSet":
        """`taps` has each of `KINDS` and some players. Raises `BadInput` if one is off."""
        light, discs = Light(view.rough), _discs(found)
        colours = dict(zip(discs, light.colours(view, [d.point for d in discs]), strict=True))
        likely = [disc for disc in discs if disc.chance > _LIKELY]
        tapped = {name: _tapped(name, point, likely) for name, point in taps.items()}
        palette = Palette({kind: [colours[tapped[kind]]] for kind in KINDS})
        if alike := palette.lookalikes():
            one, other = (_TAPPED[kind] for kind in alike)
            raise BadInput("The camera sees {one} and {other} as one colour.", one=one, other=other)
        players = {name: disc for name, disc in tapped.items() if name in PLAYERS}
        for name, disc in players.items():
            _check_number(name, players, palette.kind_of(colours[disc]))
        for name, disc in players.items():
            palette.examples[team_of(name)].append(colours[disc])
        short = {team_of(name) for name in PLAYERS if name not in players}
        fixtures = [
            Fixture(disc.point, colour)
            for disc, colour in colours.items()
            if all(lengths(disc.point - piece.point) > _TAP_REACH for piece in tapped.values())
            and (disc.chance < _PLAIN or palette.kind_of(colour)[0] not in short)
        ]
        fixtures += _baskets(view, light, list(tapped.values()))
        faces = [Face(name, disc) for name, disc in players.items()]
        placed = Footings(view.lens, PRINTED, _NO_DOTS, _NO_DOTS, faces).placed
        return cls(light, palette, {f.face.name: _place(f) for f in placed}, set(), fixtures)

    @classmethod
    def restored(cls, rough: Image, saved: dict[str, Any]) -> "OwnSet":
        examples = {kind: [_numbers(c, 3) for c in saved["colours"][kind]] for kind in KINDS}
        if not all(examples.values()):
            raise ValueError("a kind has no colour")
        places = {name: Place(parse_cell(cell)) for name, cell in saved["cells"].items()}
        fixtures = [Fixture(_numbers(at, 2), _numbers(c, 3)) for at, c in saved["fixtures"]]
        light = Light(rough, _numbers(saved["light"], 3))
        return cls(light, Palette(examples), places, set(saved["doubted"]), fixtures)

    def saved(self) -> dict[str, Any]:
        rosters = self._rosters.values()
        return {
            "colours": {
                k: np.array(c).round(3).tolist() for k, c in self._palette.examples.items()
            },
            "light": self._light.usual.round(3).tolist(),
            "cells": {name: str(p.cell) for roster in rosters for name, p in roster.places.items()},
            "doubted": sorted(name for roster in rosters for name in roster.doubted),
            "fixtures": [[f.point.round(1).tolist(), f.colour.tolist()] for f in self._fixtures],
        }

    def is_complete(self, view: FlatView, faces: Faces) -> bool:
        """Whether these are the ball and every player, and each is plainly there in this view."""
        shown = [face for face in faces.plain if not face.is_under_ball]
        balls = sum(face.name == BALL for face in shown)
        players = sum(len(roster.places) for roster in self._rosters.values())
        if not balls or len(faces.plain) - balls != players:
            return False
        return all(face.is_sure for face in shown) and stand_out(view, [f.point for f in shown])

    def update(self, view: FlatView, found: Survey, seen: Faces) -> None:
        lens, (faces, faint) = view.lens, seen
        if self._first is None:
            self._first = coarse(view)
        footings = Footings(lens, PRINTED, _NO_DOTS, _NO_DOTS, faces)
        placed = [footing for footing in footings.placed if is_within_apron(footing.cell)]
        findings = Findings(hidden=hidden_cells(found, lens) - {f.cell for f in placed})
        findings.outside = cells_where(~lens.shows(PRINTED))
        findings.add_ball([f for f in placed if f.face.name == BALL], self._unnumbered.spares)
        for footing in placed:
            if footing.face.name != BALL and not footing.face.is_under_ball:
                findings.unsure |= footing.doubts
        self._unnumbered = findings
        if not findings.is_covered:
            self._allow_for_new_angle(lens)
            self._number(placed, findings)
            if self._is_short(faces):
                findings.unsure |= {court_format.cell_at(*face.point) for face in faint}
            if not self._lacks_a_piece(findings):
                self._last_whole, self._held_then = view, {f.cell for f in placed}
                return
            # An arm of the court's own colour may pass unseen, but the picture shows a change.
            earlier = [self._first, *([coarse(self._last_whole)] if self._last_whole else [])]
            changed = cells_where(has_changed(coarse(view), earlier, PRINTED))
            doubted = _beside(findings.hidden, lens) | set(
                filter(is_on_court, changed - self._held_then)
            )
            findings.unsure |= doubted - {footing.cell for footing in placed}

    def findings(self) -> Findings:
        known = self._unnumbered
        findings = replace(known, things=dict(known.things), unsure=set(known.unsure))
        for roster in self._rosters.values():
            findings.things |= {name: roster.places[name].cell for name in roster.in_view}
            in_doubt = roster.in_view & roster.doubted | roster.vanished
            findings.unsure |= {roster.places[name].cell for name in in_doubt}
        return findings

    def renumber(self, name: str, cell: Cell) -> bool:
        return self._rosters[team_of(name)].renumber(name, cell)

    def _allow_for_new_angle(self, lens: Lens) -> None:
        """From another angle, tall counters seem shifted though nobody touched them."""
        before, self._leans = self._leans, lens.lean(CORNER_SPOTS)
        if before is not None and lengths(self._leans - before).max() > 0.12:
            for roster in self._rosters.values():
                roster.places = {name: Place(place.cell) for name, place in roster.places.items()}

    def _number(self, placed: list[Footing], findings: Findings) -> None:
        ball = findings.things.get(BALL)
        out_of_sight = findings.hidden | ({ball} if ball else set())
        for team, roster in self._rosters.items():
            cells = {f.cell: _place(f) for f in placed if f.face.name == team}
            findings.unsure |= {p.cell for p in roster.update(list(cells.values()), out_of_sight)}
        missing = [r for r in self._rosters.values() for _ in r.places.keys() - r.in_view]
        if ball and len(missing) == 1 and any(f.face.is_under_ball for f in placed):
            missing[0].put_under_ball(ball)

    def _is_short(self, faces: list[Face]) -> bool:
        """Whether something is unaccounted for, which may then be any faint ring."""
        is_missing = any(roster.vanished for roster in self._rosters.values())
        is_guessed = any(face.name in KINDS and not face.is_sure for face in faces)
        return is_missing or is_guessed or BALL not in self._unnumbered.things

    def _lacks_a_piece(self, findings: Findings) -> bool:
        """Whether the ball is out of sight, or a piece that is not under it."""
        ball = findings.things.get(BALL)
        return ball is None or any(
            roster.places[name].cell != ball
            for roster in self._rosters.values()
            for name in roster.places.keys() - roster.in_view
        )

    def faces(self, view: FlatView, found: Survey) -> Faces:
        rings, seen = [disc for disc in _discs(found) if disc.chance > _FAINT], []
        for disc, colour in zip(
            rings, self._light.colours(view, [d.point for d in rings]), strict=True
        ):
            kind, is_plain = self._palette.kind_of(colour)
            if not any(_is_fixture(disc, colour, fixture) for fixture in self._fixtures):
                seen.append(
                    Face(kind or UNKNOWN, disc, is_plain and disc.chance > 0.6, disc.chance)
                )
        faces = [face for face in seen if face.disc.chance > 0.5]
        riders = [face for face in faces if face.name == BALL and face.disc in found.balls]
        carriers = [
            Face(UNKNOWN, disc, is_overlaid=True, is_under_ball=True)
            for disc in found.counters
            if disc.chance > _LIKELY
            and disc not in rings
            and any(lengths(disc.point - r.point) < 9 for r in riders)
        ]
        return Faces(faces + carriers, [face for face in seen if face not in faces])


def hidden_cells(found: Survey, lens: Lens) -> set[Cell]:
    """The middle of a plain sleeve looks like plain court, so gaps between edges are filled.

    The bare table can look foreign too, so a cell outside the lines goes by its neighbour inside.
    """
    chances = found.foreign.copy()
    chances[:_OUTSIDE] = chances[-_OUTSIDE:] = chances[:, :_OUTSIDE] = chances[:, -_OUTSIDE:] = 0
    gap = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (21, 21))
    filled = cv2.morphologyEx(cv2.blur(chances, (3, 3)), cv2.MORPH_CLOSE, gap)
    inside = PRINTED.clip(CORNER_SPOTS[0], CORNER_SPOTS[2])
    is_foreign = replace(found, foreign=np.asarray(filled)).foreign_at(inside) > 0.4
    return cells_where(is_foreign | ~lens.shows(PRINTED))


def _beside(hidden: set[Cell], lens: Lens) -> set[Cell]:
    """The cells along a cover's edge. With no dots, nothing proves that they are empty."""
    covered = hidden - cells_where(~lens.shows(PRINTED))
    steps = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    return {Cell(cell.file + x, cell.rank + y) for cell in covered for x, y in steps}


def _discs(found: Survey) -> list[Disc]:
    """Those whose own colour shows at their middle."""
    riders = [ball for ball in found.balls if ball.chance > 0.5]
    return riders + [
        counter
        for counter in found.counters
        if all(lengths(counter.point - rider.point) >= 9 for rider in riders)
    ]


def _tapped(name: str, point: Points, discs: list[Disc]) -> Disc:
    nearest = min(discs, key=lambda disc: float(lengths(disc.point - point)), default=None)
    if nearest is None or lengths(nearest.point - point) > _TAP_REACH:
        thing = _TAPPED.get(name, name)
        raise BadInput("Nothing round is where {thing} was tapped: tap its middle.", thing=thing)
    return nearest


def _check_number(name: str, players: dict[str, Disc], kind: tuple[str | None, bool]) -> None:
    for other, disc in players.items():
        if other != name and disc is players[name]:
            raise BadInput("{name} and {other} were tapped on one piece.", name=name, other=other)
    if kind[1] and kind[0] != team_of(name):
        raise BadInput("The piece tapped for {name} is not of its team's colour.", name=name)


def _baskets(view: FlatView, light: Light, pieces: list[Disc]) -> list[Fixture]:
    """A drawn hoop may pass for a counter in some later light, even if it does not in this one."""
    spots = [np.array(court_format.centre_of(Court().basket(team))) for team in TEAMS]
    bare = [at for at in spots if all(lengths(at - piece.point) > _TAP_REACH for piece in pieces)]
    return [Fixture(*pair) for pair in zip(bare, light.colours(view, bare), strict=True)]


def _is_fixture(disc: Disc, colour: Numbers, fixture: Fixture) -> bool:
    is_alike = disc.chance < _PLAIN or np.linalg.norm(colour - fixture.colour) < 0.25
    return bool(is_alike and lengths(disc.point - fixture.point) < 3)


def _place(footing: Footing) -> Place:
    x, y = footing.face.point.tolist()
    return Place(footing.cell, (x, y))


def _numbers(values: Any, count: int) -> Numbers:
    return np.array(values, float).reshape(count)
