"""A scorecard as a file."""

import json

from referee.languages import ENGLISH
from referee.scorecards import common
from referee.scorecards.basketball import BASKETBALL_SHEETS
from referee.scorecards.challenge import CHALLENGE_SHEETS
from referee.scorecards.connect6 import CONNECT6_SHEETS
from referee.scorecards.gomoku import GOMOKU_SHEETS
from referee.scorecards.halfgammon import HALF_GAMMON_SHEETS
from referee.scorecards.nim import NIM_SHEETS
from referee.scorecards.pdf.paper import Paper
from referee.scorecards.sheets import Sheets
from referee.scorecards.spreadsheets import as_csv, as_xlsx
from referee.scorecards.tables import Column, Fact, Row, Table
from rules.game import Json
from rules.options import one_of
from rules.text import Text

_SHEETS = {
    "basketball": BASKETBALL_SHEETS,
    "gomoku": GOMOKU_SHEETS,
    "challenge": CHALLENGE_SHEETS,
    "nim": NIM_SHEETS,
    "halfgammon": HALF_GAMMON_SHEETS,
    "connect6": CONNECT6_SHEETS,
}


def formats_for(game_name: str) -> dict[str, str]:
    """Each format that the game's scorecards come in, and its MIME type."""
    own = _sheets_of(game_name).records
    return {form: mime for form, (mime, _) in (*_FOR_EVERY_GAME.items(), *own.items())}


def render(card: Json, form: str, language: str = ENGLISH) -> bytes:
    """Raises `BadInput` for a format that cannot hold this match, or for want of a font."""
    form = one_of("format", form, tuple(formats_for(card["game"])))
    if form in _FOR_EVERY_GAME:
        return _FOR_EVERY_GAME[form][1](card, language)
    return _sheets_of(card["game"]).records[form][1](card)


def blank_card(game_name: str, language: str = ENGLISH) -> bytes:
    """A PDF to fill in by pen."""
    return _print(_sheets_of(game_name), None, language)


def _sheets_of(game_name: str) -> Sheets:
    return _SHEETS[one_of("game", game_name, tuple(_SHEETS))]


def _print(sheets: Sheets, card: Json | None, language: str) -> bytes:
    seal = card["seal"] if card else None
    paper = Paper(sheets.title, card["match"] if card else None, seal, language)
    sheets.print_card(paper, card)
    return paper.finish()


def _tables(card: Json) -> list[Table]:
    sheets, note = _sheets_of(card["game"]), common.renewal_note(card)
    facts: list[Fact] = [
        (Text("Game"), sheets.title),
        *sheets.facts(card),
        *common.time_facts(card),
        *((title, card["officials"][post]) for post, title in common.POSTS.items()),
        *([(Text("Note"), note)] if note else []),
        *common.secret_facts(card),
        common.seal_fact(card),
    ]
    heading = Text("Match {number}", number=card["match"])
    columns = (Column(Text("Scorecard"), 24, "left"), Column(heading, 72, "left"))
    summary = Table(Text("Scorecard"), columns, [Row(fact) for fact in facts])
    others = (*sheets.tables(card), common.draws_table(card), common.play_by_play_table(card))
    return [summary, *(table for table in others if table.rows)]


def _as_pdf(card: Json, language: str) -> bytes:
    return _print(_sheets_of(card["game"]), card, language)


def _as_xlsx(card: Json, language: str) -> bytes:
    return as_xlsx(_tables(card), language)


def _as_csv(card: Json, language: str) -> bytes:
    return as_csv(_tables(card), language)


def _as_json(card: Json, language: str) -> bytes:
    return json.dumps(card, ensure_ascii=False, indent=1).encode() + b"\n"


_FOR_EVERY_GAME = {
    "pdf": ("application/pdf", _as_pdf),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _as_xlsx),
    "csv": ("text/csv", _as_csv),
    "json": ("application/json", _as_json),
}
