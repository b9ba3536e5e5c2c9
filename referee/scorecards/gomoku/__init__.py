"""The scorecards and game records of gomoku."""

from referee.scorecards.gomoku.figures import facts, tables
from referee.scorecards.gomoku.printing import print_card
from referee.scorecards.gomoku.writers import as_psq, as_sgf
from referee.scorecards.sheets import Sheets
from rules.text import Text

GOMOKU_SHEETS = Sheets(
    Text("Gomoku"),
    facts,
    tables,
    print_card,
    records={"sgf": ("application/x-go-sgf", as_sgf), "psq": ("text/plain", as_psq)},
)
