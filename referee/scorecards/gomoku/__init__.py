"""The scorecards and game records of gomoku."""

from functools import partial

from referee.scorecards.gomoku.figures import facts, rules_in_brief, tables
from referee.scorecards.gomoku.printing import print_card
from referee.scorecards.gomoku.writers import as_psq, as_sgf
from referee.scorecards.sheets import Sheets
from rules.gomoku.game import GOMOKU
from rules.text import Text

GOMOKU_SHEETS = Sheets(
    Text("Gomoku"),
    partial(facts, rules_in_brief),
    tables,
    partial(print_card, GOMOKU, rules_in_brief),
    records={"sgf": ("application/x-go-sgf", as_sgf), "psq": ("text/plain", as_psq)},
)
