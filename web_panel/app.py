"""The Flask application."""

import mimetypes
from functools import lru_cache
from importlib.resources import files
from typing import Any

from flask import Flask, Response, g, jsonify, make_response, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    FileSystemLoader,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
    pass_context,
)
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from games.registry import PLUGS
from printing.languages import LANGUAGES
from referee.scene import Board
from rules.basketball.court import Court
from rules.cells import star_points
from rules.errors import BadInput, BoardsideError
from rules.text import Text
from storage.database import NotSaved
from storage.naming import Audience
from web_panel import (
    analysis,
    camera,
    club,
    commands,
    events,
    gate,
    kit,
    learn,
    lesson,
    live,
    look,
    matches,
    maths,
    mending,
    new_match,
    pages,
    phone,
    photo,
    play,
    records,
    reviews,
    safekeeping,
    search_lab,
    secure,
    show,
    sign_in,
    speech,
    stand,
    status,
    tables,
)
from web_panel.access import TooManyGuesses
from web_panel.context import (
    NotAllowed,
    NotPrivate,
    Panel,
    language,
    refuse_bad_json,
    role,
    say,
    table_links,
)
from web_panel.marks import KeptMarks
from web_panel.routing import LazyRule

_AREAS = (
    analysis,
    camera,
    club,
    commands,
    events,
    kit,
    learn,
    lesson,
    live,
    look,
    matches,
    maths,
    mending,
    new_match,
    pages,
    phone,
    photo,
    play,
    records,
    reviews,
    safekeeping,
    search_lab,
    secure,
    show,
    sign_in,
    speech,
    stand,
    status,
    tables,
)
_MOST_UPLOAD_BYTES = 5_000_000
_POLICY = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'"
# Python asks Windows' registry, which often calls a script plain text. Browsers then refuse it.
_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES = ((NotAllowed, 403), (TooManyGuesses, 429), (NotSaved, 507), (BadInput, 400))


def create_app(own: Panel) -> Flask:
    for suffix, kind in _KINDS.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.url_rule_class = LazyRule
    app.config.update(MAX_CONTENT_LENGTH=_MOST_UPLOAD_BYTES)
    app.extensions["boardside"] = own
    app.jinja_options = {
        "finalize": _in_words,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_loader = _templates()
    app.jinja_env.globals.update(_=Text, role=role, language=language, languages=LANGUAGES)
    app.jinja_env.globals.update(tables=table_links, STAFF=Audience.STAFF, IN_FRONT=PLUGS.in_front)
    app.jinja_env.globals["ground"] = lru_cache(maxsize=32)(_ground)
    app.jinja_env.globals["kept_marks"] = KeptMarks()
    for area in _AREAS:
        app.register_blueprint(area.blueprint)
    app.before_request(gate.guard)
    app.before_request(refuse_bad_json)
    app.after_request(_add_headers)
    app.register_error_handler(BoardsideError, _refusal)
    app.register_error_handler(HTTPException, _http_error)
    return app


def _templates() -> BaseLoader:
    """A game's own are found under its name, as `nim/mat.html`."""
    own = {name: FileSystemLoader(str(files(f"games.{name}") / "templates")) for name in PLUGS}
    return ChoiceLoader([PackageLoader("web_panel"), PrefixLoader(own)])


@pass_context  # so that Jinja does not work a value out once, for all languages
def _in_words(context: Any, value: object) -> object:
    return say(value) if isinstance(value, Text) else value


def _ground(files: int, ranks: int, court: Court | None, margin: int, letters: str) -> Markup:
    board, stars = Board(files, ranks, court, letters=letters), star_points(files)
    return Markup(render_template("ground.html", board=board, margin=margin, stars=stars))


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY + (
        f"; connect-src 'self' {g.may_call}" if "may_call" in g else ""
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _refusal(error: BoardsideError) -> ResponseReturnValue:
    if isinstance(error, NotPrivate) and request.method in ("GET", "HEAD"):
        return secure.lead_to_https()
    if isinstance(error, NotAllowed) and request.method == "GET" and _wants_page():
        return sign_in.ask_for_pin()
    code = next((code for kind, code in _STATUSES if isinstance(error, kind)), 409)
    return _problem(error.text, code, error.field)


def _http_error(error: HTTPException) -> Response:
    known = {
        404: Text("There is no such page."),
        413: Text(
            "That is too large: the limit is {most} MB.",
            most=format((request.max_content_length or 0) / 10**6, "g"),
        ),
        500: Text("That failed inside Boardside; the log says why."),
    }
    code = error.code or 500
    return _problem(known.get(code, Text("That request cannot be used.")), code)


def _problem(text: Text, code: int, field: str = "") -> Response:
    if _wants_page():
        return make_response(render_template("problem.html", text=text), code)
    return make_response(jsonify({"error": say(text)} | ({"field": field} if field else {})), code)


def _wants_page() -> bool:
    return "text/html" in request.accept_mimetypes.values()
