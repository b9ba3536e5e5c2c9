"""Gomoku's formation study and the review of a game. The work is done in a worker process."""

import json
import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from flask import Blueprint, abort, current_app, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from games.gomoku.analysis.findings import Question, Review, Study, question, reviewable
from games.gomoku.analysis.formations import FORMATIONS, OPENINGS, OUR_READING, SUBJECTS, Formation
from games.gomoku.analysis.grading import FACTORS, GRADES, ratio, weighting
from games.gomoku.analysis.recorded import recorded_game
from games.registry import PLUGS
from referee.scene import Board, Mark
from referee.workers import Task
from rules.cells import Cell
from rules.errors import BadInput, Refused
from rules.gomoku.game import GOMOKU
from rules.gomoku.lines import other
from rules.gomoku.position import Position
from rules.text import Text
from storage.details import Details
from storage.entries import Entry, seal_of, standing_actions
from web_panel.context import panel, reading_journal, require
from web_panel.records import opened_game

blueprint = Blueprint("analysis", __name__, url_prefix="/analysis")
blueprint.before_request(require)

_MOST_KEPT, _MOST_WAITING = 20, 3
_LAYERS = {"total": Text("Both"), "attack": Text("Attack"), "defence": Text("Defence")}
# Which two factors each question about the weights compares, and the usual answer.
_PAIRS = {"a": (0, 1, "3"), "b": (0, 2, "5"), "c": (1, 2, "2")}
_SCALE = (*(f"1/{times}" for times in range(9, 1, -1)), *map(str, range(1, 10)))


@dataclass(frozen=True)
class _Job:
    """asked: a study's question, or the game to review."""

    number: int
    subject: Formation
    asked: Question | Position
    task: Task

    @property
    def is_review(self) -> bool:
        return isinstance(self.asked, Position)

    @property
    def is_usable(self) -> bool:
        future = self.task.future
        return not (self.task.is_cancelled or (future.done() and future.exception()))


@dataclass
class _Latest:
    """The latest analyses, until the panel stops."""

    jobs: dict[str, _Job] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


def _latest() -> _Latest:
    latest: _Latest = current_app.extensions.setdefault("analyses", _Latest())
    return latest


@blueprint.get("")
def form(problem: Text | None = None) -> str:
    snapshot = panel().table.snapshot
    is_gomoku = snapshot.plug.rules is GOMOKU
    return render_template(
        "analysis/form.html",
        groups=((Text("Formations"), FORMATIONS), (Text("Openings"), OPENINGS)),
        has_table=is_gomoku and not snapshot.state.outcome,
        problem=problem,
        jobs=list(_latest().jobs.items())[::-1],
    )


@blueprint.post("")
def start_study() -> ResponseReturnValue:
    typed = request.form
    try:
        subject = _subject(typed.get("subject", ""))
        games, seed, aggression = (typed.get(name, "") for name in ("games", "seed", "aggression"))
        asked = question(subject.position, games, seed, aggression)
    except BadInput as error:
        return form(error.text), 400
    return _start(subject, "study", asked)


@blueprint.post("/review")
def start_review() -> ResponseReturnValue:
    if number := request.form.get("match", type=int):
        with reading_journal(number) as journal:
            match = journal.match(number)
        if match.entries[0]["game"] != GOMOKU.name:
            return redirect(f"/matches/{number}/review", 303)
        title, position = (
            Text("Match {number}", number=number),
            _position(match.entries, match.details),
        )
    else:
        token, number = request.form.get("opened", ""), request.form.get("game", 1, type=int)
        game = opened_game(token, number)
        if json.loads(game.record)["game"] != GOMOKU.name:
            return redirect(f"/records/{token}/{number}/review", 303)
        title, position = Text("A recorded game"), recorded_game("record", game.record, {})
    return _start(Formation(title, position), "review", reviewable(position))


def _subject(name: str) -> Formation:
    if name == "table":
        snapshot = panel().table.snapshot
        position = _position(snapshot.entries, snapshot.details)
        return Formation(Text("The position on the table"), position)
    if name not in SUBJECTS:
        raise BadInput("Choose a formation first.")
    return SUBJECTS[name]


def _position(entries: Sequence[Entry], details: Details) -> Position:
    if entries[0]["game"] != GOMOKU.name:
        raise BadInput("Only gomoku can be analysed.")
    if details.filing and not seal_of(entries):
        raise Refused("A tournament game is not analysed until it is over.")
    start = GOMOKU.start(entries[0]["options"], entries[0]["start"])
    return GOMOKU.apply_all(start, standing_actions(entries)).state


def _start(subject: Formation, kind: str, asked: Question | Position) -> ResponseReturnValue:
    """The same question always has the same answer, so it is worked out once."""
    latest = _latest()
    with latest.lock:
        for name, job in latest.jobs.items():
            if (job.subject.title, job.asked) == (subject.title, asked) and job.is_usable:
                return redirect(f"/analysis/{name}", 303)
        if sum(not job.task.future.done() for job in latest.jobs.values()) >= _MOST_WAITING:
            raise Refused("Other analyses are still running. Wait for one, or cancel it.")
        task, name = start_work(kind, asked), secrets.token_hex(4)
        kept = list(latest.jobs.items())[1 - _MOST_KEPT :]
        number = kept[-1][1].number + 1 if kept else 1
        latest.jobs = dict(kept) | {name: _Job(number, subject, asked, task)}
    return redirect(f"/analysis/{name}", 303)


def start_work(kind: str, asked: Question | Position) -> Task:
    """A review is nearly all compiled search, so it can share the computer's copy of the engine."""
    work, start = f"games.gomoku.analysis.{kind}:{kind}", panel().station.workers.start
    if kind == "review":
        return start(work, asked, lane="reviews", beside="thinking 0")
    return start(work, asked, lane="analysis")


def _job(name: str) -> _Job:
    job = _latest().jobs.get(name)
    return job if job and not job.task.is_cancelled else abort(404)


@blueprint.get("/<name>/progress")
def progress(name: str) -> ResponseReturnValue:
    job = _latest().jobs.get(name)
    if job is None or job.task.future.done():
        return jsonify(done=True, fraction=1)
    return jsonify(done=False, fraction=job.task.progress)


@blueprint.post("/<name>/cancel")
def cancel(name: str) -> ResponseReturnValue:
    if job := _latest().jobs.get(name):
        job.task.cancel()
    return redirect("/analysis", 303)


@blueprint.get("/<name>")
def result(name: str) -> str:
    job = _job(name)
    if not job.task.future.done():
        return render_template("analysis/waiting.html", job=job, name=name)
    found = job.task.future.result()
    if job.is_review:
        return render_template("analysis/review.html", subject=job.subject, **review_parts(found))
    return render_template("analysis/study.html", subject=job.subject, **_study_parts(found))


def _board(position: Position, line: Sequence[Cell] = ()) -> Board:
    """The position, with a line of play on it as numbered stones."""
    board, colour = PLUGS[GOMOKU.name].view.scene(position, {}, False).board, position.to_move
    for number, cell in enumerate(line, 1):
        board.things.append((colour, cell))
        board.labels[cell], colour = number, other(colour)
    return board


def _study_parts(study: Study) -> dict[str, Any]:
    layer = request.args.get("layer", "")
    layer = layer if layer in _LAYERS else "total"
    scores = {cell: getattr(heat, layer) for cell, heat in study.heat.items()}
    most = max(*scores.values(), 1)
    plotted = *study.mean_scores, *study.typical_scores
    step = 10 ** len(str(max(map(abs, plotted)) // 6))
    step //= 2 if step > 1 and max(map(abs, plotted)) < 3 * step else 1
    return {
        "study": study,
        "our_reading": OUR_READING,
        "layers": _LAYERS,
        "layer": layer,
        "board": _board(study.question.position),
        "warmth": {cell: (score / most) ** 0.6 for cell, score in scores.items() if score},
        "line_board": _board(study.question.position, study.line.moves),
        "ticks": range(min(*plotted, 0) // step * step, max(*plotted, 1) + step, step),
        "factors": FACTORS,
        "grades": GRADES,
        "pairs": _PAIRS,
        "scale": _SCALE,
        **_grade_parts(study),
    }


def _grade_parts(study: Study) -> dict[str, Any]:
    """The weights are in the page's address: they grade the games, and change none."""
    typed = {name: request.args.get(name, usual) for name, (_, _, usual) in _PAIRS.items()}
    try:
        a, b, c = (ratio(Text("A comparison"), times, 9) for times in typed.values())
        weights = weighting(f"1 {a} {b}; {1 / a} 1 {c}; {1 / b} {1 / c} 1")
    except BadInput as error:
        return {"typed": typed, "problem": error.text}
    return {
        "typed": typed,
        "problem": None,
        "weighting": weights,
        "grading": study.grading(weights),
    }


def review_parts(review: Review) -> dict[str, Any]:
    game, last = review.position, len(review.position.turns)
    usual = review.losing_move.number if review.losing_move else last
    number = min(max(request.args.get("move", usual, type=int), 0), last)
    later = set(game.turns[number:])
    stones = {cell: colour for cell, colour in game.stones.items() if cell not in later}
    moves = tuple(cell for cell in game.moves if cell not in later)
    board = _board(replace(game, stones=stones, moves=moves, outcome=None) if later else game)
    mistake = next((one for one in review.mistakes if one.number == number), None)
    if mistake:
        board.ghosts.append((mistake.colour, mistake.better[0]))
        board.marks[mistake.better[0]] = Mark("picked")
    return {
        "review": review,
        "number": number,
        "board": board,
        "mistake": mistake,
        "percents": [100 * chance for chance in review.chances],
    }
