"""The pages that follow the match, the one that starts it, and the rule book."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from referee.draws import METHODS
from referee.entries import seal_of
from referee.games import PLUGS
from referee.presets import saved_presets
from referee.versus import STYLES
from web_panel.access import REFEREE, SCOREKEEPER
from web_panel.context import panel, reading_journal, require, role
from web_panel.joining import joining
from web_panel.live import page_parts
from web_panel.views import VIEWS
from web_panel.views.rule_book import diagrams
from web_panel.views.signals import all_signals

blueprint = Blueprint("pages", __name__)


def _live_page(page: str, ui: dict[str, str] | None = None, **more: Any) -> str:
    live = page_parts(page, ui or {})
    return render_template(f"{page}.html", page=page, live=live, ui=ui or {}, **more)


@blueprint.get("/")
def home() -> ResponseReturnValue:
    if role() == REFEREE:
        return referee()
    return redirect("/scorekeeper") if role() == SCOREKEEPER else spectator()


@blueprint.get("/referee")
def referee() -> str:
    table = panel().table
    ui = {"guide": "on"} if "guide" in request.args else {}
    return _live_page("referee", ui, signals=table.signals, snapshot=table.snapshot)


@blueprint.get("/scorekeeper")
def scorekeeper() -> str:
    return _live_page("scorekeeper")


@blueprint.get("/scoreboard")
def scoreboard() -> str:
    return _live_page("scoreboard", joining=joining())


@blueprint.get("/watch")
def spectator() -> str:
    return _live_page("spectator")


def _new_match_facts() -> dict[str, Any]:
    require(REFEREE)
    with reading_journal() as journal:
        saved = {name: saved_presets(journal, plug) for name, plug in PLUGS.items()}
    return {"saved": saved, "is_under_way": is_under_way()}


def is_under_way() -> bool:
    entries = panel().table.snapshot.entries
    return len(entries) > 1 and not seal_of(entries)


@blueprint.get("/new")
def new_match() -> str:
    plugs = sorted((name, plug) for name, plug in PLUGS.items() if plug.is_for_two)
    return render_template("new.html", plugs=plugs, **_new_match_facts())


@blueprint.get("/new/<game>")
def adjust_match(game: str) -> str:
    facts, plug = _new_match_facts(), PLUGS.get(game) or abort(404)
    built_in = plug.presets.get(request.args.get("preset", ""))
    name = request.args.get("saved", "")
    asked = built_in.options if built_in else facts["saved"][game].get(name, plug.first_options)
    values = plug.rules.options(plug.rules.start(asked, None))
    return render_template(
        "adjust.html",
        plug=plug,
        title=built_in.title if built_in else name or plug.title,
        name=name,
        groups=VIEWS[game].form(values, asked),
        has_people=VIEWS[game].has_teams,
        methods=METHODS if VIEWS[game].has_draws else {},
        styles=STYLES,
        has_engine=plug.opponent and plug.opponent.takes_engine and panel().station.settings.engine,
        fixed={"level": values["level"]} if "level" in values else {},
        **facts,
    )


@blueprint.get("/rules")
def rule_book() -> str:
    return render_template(
        "rule_book.html", diagrams=diagrams(), signals=all_signals(), is_under_way=is_under_way()
    )
