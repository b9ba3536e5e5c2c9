"""The review of a stored match, of either game. It is worked out once, in a worker process."""

import json
import threading
from typing import Any

from flask import Blueprint, current_app, render_template

from games.gomoku.analysis.findings import reviewable
from games.registry import PLUGS
from referee.workers import Task
from rules.errors import Refused
from rules.game import Json
from rules.text import Text
from storage.entries import seal_of, standing_actions
from storage.journal import StoredMatch
from storage.naming import Audience, names_in
from web_panel.analysis import review_parts, start_work
from web_panel.context import panel, reading_journal
from web_panel.records import opened_game

blueprint = Blueprint("reviews", __name__)

_MOST_KEPT, _MOST_WAITING = 60, 6
_lock = threading.Lock()


@blueprint.get("/matches/<int:number>/review")
def of_match(number: int) -> str:
    with reading_journal(number) as journal:
        match = journal.match(number)
    return review_page(match, Audience.STAFF, back=f"/matches/{number}")


@blueprint.get("/records/<token>/<int(min=1):number>/review")
def of_record(token: str, number: int) -> str:
    record = json.loads(opened_game(token, number).record)
    return _page(record, record.get("names") or {}, None, f"/records/{token}/{number}")


def review_page(match: StoredMatch, audience: Audience, back: str = "/play") -> str:
    """It asks for no PIN. Until the review is ready, the page loads its own address again.

    Raises `Refused` for a game with no review, and for a match in which it could still help.
    """
    first, details = match.entries[0], match.details
    if not seal_of(match.entries) and (details.filing or audience != Audience.STAFF):
        raise Refused("A match is reviewed when it is over.")
    record = {key: first[key] for key in ("game", "options", "start")}
    record["actions"] = list(standing_actions(match.entries))
    names = names_in(details, panel().station.people, audience).sides
    return _page(record, names, details.computer.side if details.computer else None, back)


def _page(record: Json, names: dict[str, str], computer: str | None, back: str) -> str:
    plug = PLUGS.named(record["game"])
    if not plug.view.has_review:
        raise Refused("This game has no review.")
    played = record.get("options") or {}, record.get("start"), record["actions"]
    task = _task(plug.rules.name, *played)
    if task is None or not task.future.done():
        return render_template("reviews/waiting.html", task=task, back=back)
    found = task.future.result()
    if plug.rules.name == "basketball":
        titles = {side: names.get(side) or title for side, title in plug.side_names.items()}
        facts = {"review": found, "names": titles, "computer": computer}
        return render_template("reviews/basketball.html", back=back, **facts)
    title: Text | str = " \u2013 ".join(filter(None, names.values())) or plug.title
    parts = review_parts(found)
    return render_template("analysis/review.html", subject={"title": title}, back=back, **parts)


def _task(game: str, options: Json, start: Json | None, actions: list[str]) -> Task | None:
    """None while too many of this game's are waiting."""
    kept: dict[tuple[str, str], Task] = current_app.extensions.setdefault("reviews", {})
    key = game, json.dumps([options, start, actions])
    with _lock:
        if task := kept.pop(key, None):
            # A failure is shown once, and then tried afresh.
            if not (task.future.done() and task.future.exception()):
                kept[key] = task
            return task
        waiting = [one for one in kept if one[0] == game and not kept[one].future.done()]
        if len(waiting) >= _MOST_WAITING:
            return None
        for old in list(kept)[: 1 - _MOST_KEPT]:
            del kept[old]
        kept[key] = _start(game, options, start, actions)
        return kept[key]


def _start(game: str, options: Json, start: Any, actions: list[str]) -> Task:
    workers, rules = panel().station.workers, PLUGS[game].rules
    if game == "basketball":  # quick, so it does not wait behind gomoku's
        work = "games.basketball.learning.review:review"
        return workers.start(work, options, start, actions, lane="errands")
    position = reviewable(rules.apply_all(rules.start(options, start), actions).state)
    return start_work("review", position)
