"""The challenge's scorecard, and the stand's certificate."""

from referee.games.challenge import CHALLENGE_PLUG
from referee.scorecards.challenge.figures import facts, tables
from referee.scorecards.challenge.printing import print_card
from referee.scorecards.sheets import Sheets

CHALLENGE_SHEETS = Sheets(CHALLENGE_PLUG.title, facts, tables, print_card)
