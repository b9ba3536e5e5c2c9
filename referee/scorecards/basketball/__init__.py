"""The scorecards of Probability Basketball Chess."""

from referee.scorecards.basketball.figures import facts, tables
from referee.scorecards.basketball.printing import print_card
from referee.scorecards.sheets import Sheets
from rules.text import Text

BASKETBALL_SHEETS = Sheets(Text("Probability Basketball Chess"), facts, tables, print_card)
