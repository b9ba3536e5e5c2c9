"""Taking a photo, and using it. It is kept in memory alone, without the room round the board."""

import secrets
from functools import partial
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, current_app, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from games.photos import open_photo
from games.registry import PLUGS
from referee import versus
from referee.awaited import Facts
from referee.commands import PANEL, Act, Command, StartFrom
from referee.photo_uses import Judgement, Plays, Sequel
from referee.photographs import MOST_PHOTO_BYTES, Photograph
from referee.snapshot import Snapshot
from rules.errors import BadInput, Refused
from rules.text import Text
from web_panel.access import REFEREE
from web_panel.commands import position_in
from web_panel.context import panel, request_body, require, say
from web_panel.photo.view import PhotoView, games_on, likelier_game

blueprint = Blueprint("photo", __name__)
blueprint.before_request(partial(require, REFEREE))

_MOST_KEPT = 6
_READING_SECONDS = 60.0
_IDLE_SECONDS = 20.0  # the worker is large, and a second try at a photo comes soon or not at all
_GONE = Text("That photo is no longer kept. Take it again.")


def _kept() -> dict[str, Photograph]:
    kept: dict[str, Photograph] = current_app.extensions.setdefault("photos", {})
    return kept


@blueprint.get("/photo")
def take() -> str:
    return render_template("photo/take.html", problem=None, most_bytes=MOST_PHOTO_BYTES)


@blueprint.post("/api/photo")
def upload() -> Response:
    """The body is the file."""
    request.max_content_length = MOST_PHOTO_BYTES
    if not (content := request.get_data(cache=False)):
        raise BadInput("Choose a file first.")
    snapshot = panel().table.snapshot
    photo, token = _read(content, snapshot), secrets.token_hex(8)
    for old in list(_kept())[: 1 - _MOST_KEPT]:
        _kept().pop(old, None)
    _kept()[token] = photo
    turn = photo.likeliest_turn(snapshot.plug.layout(snapshot.state))
    chosen = {"turn": turn, "game": likelier_game(photo, panel().table)}
    query = urlencode({name: value for name, value in chosen.items() if value})
    return jsonify(address=f"/photo/{token}?{query}".rstrip("?"))


def _read(content: bytes, snapshot: Snapshot) -> Photograph:
    boards = [name for name in PLUGS.boards if games_on(name)]
    own = snapshot.plug.board
    expected = own.name if own and own.name in boards else boards[0]
    task = panel().station.workers.start(
        open_photo, say(Text("Photo")), content, expected, lane="photos", idle_seconds=_IDLE_SECONDS
    )
    try:
        photo: Photograph = task.future.result(_READING_SECONDS)
    except TimeoutError:
        task.cancel()
        raise Refused("That photo took too long to read. Try a smaller one.") from None
    return photo


@blueprint.get("/photo/<token>")
def show(token: str) -> ResponseReturnValue:
    if token not in _kept():
        return render_template("photo/take.html", problem=_GONE, most_bytes=MOST_PHOTO_BYTES), 404
    view, table = _view(token), panel().table
    at, sequel = table.run(lambda: (table.position, _sequel(view)))
    return render_template(
        "photo/read.html",
        view=view,
        judgement=_judgement(view),
        sequel=sequel,
        at=at,
        token=token,
        query=urlencode(view.ui),
    )


@blueprint.get("/photo/<token>/board.jpg")
def board(token: str) -> Response:
    return Response((_kept().get(token) or abort(404)).flat, mimetype="image/jpeg")


@blueprint.post("/api/photo/<token>/<any(play, start):use>")
def use(token: str, use: str) -> Response:
    view, own = _view(token), panel()
    chosen = partial(_plays if use == "play" else _start, view)
    body = request_body()
    own.table.request(chosen, PANEL, position_in({"at": body.get("seen_at")}))
    if view.photo.mended(view.mends).things != view.photo.sighting.things:
        day = own.station.calendar.today().isoformat()
        made = partial(view.photo.correction, view.mends, day, view.plug.rules.name)
        own.station.corrections.keep(made)
    return jsonify()


def _view(token: str) -> PhotoView:
    if (photo := _kept().get(token)) is None:
        raise Refused("{reason}", reason=_GONE)
    return PhotoView(photo, panel().table, request.args.to_dict())


def _judgement(view: PhotoView) -> Judgement:
    if view.fault:
        return Judgement([view.fault])
    if study := view.uses.studies.get(view.ui.get("study", "")):
        # Not in the computer's lane, where the table's next move would wait for it.
        made: Judgement = panel().station.workers.call(
            study.work, view.state, view.ui, lane="counting", idle_seconds=_IDLE_SECONDS
        )
        return made
    return view.uses.judge(view.state)


def _sequel(view: PhotoView) -> Sequel | None:
    """On the table's thread. None unless a match of the photo's game is open."""
    table = view.table
    if table.plug is not view.plug or table.match.is_closed:
        return None
    sequel = view.uses.sequel(table.match, view.seen)
    is_spoken_for = view.snapshot.details.filing or view.snapshot.details.stand
    is_only_a_start = view.seen.lines and len(sequel.plays) > 2 and not is_spoken_for
    if table.match.is_untouched and (is_only_a_start or not sequel.plays):
        return None
    if _has_computers_move(table.facts, sequel.plays):
        return Sequel([Text("The photo shows a move that the computer has not made.")])
    return sequel


def _has_computers_move(facts: Facts, plays: Plays) -> bool:
    """The gate would refuse it, and only once the plays before it had been made."""
    plug, state = facts.plug, facts.plug.without_sightings(facts.state)
    for index, actions in enumerate(plays):
        is_left_to_people = facts.is_computer_stopped and index == 0
        if versus.is_computers_turn(plug, facts.details, state) and not is_left_to_people:
            return True
        state = plug.rules.apply_all(state, actions).state
    return False


def _plays(view: PhotoView, snapshot: Snapshot) -> list[Command]:
    if not ((sequel := _sequel(view)) and sequel.plays):
        raise Refused("The photo adds nothing to the match.")
    return [Act(actions) for actions in sequel.plays]


def _start(view: PhotoView, snapshot: Snapshot) -> list[Command]:
    if view.why_no_start or not view.restart:
        raise Refused("{reason}", reason=view.why_no_start)
    return [StartFrom(view.restart)]
