"""`boardside export`."""

from argparse import Namespace
from contextlib import closing

from boardside.commands import DONE
from referee.journal import FILE_NAME, Journal
from referee.scorecards.card import scorecard
from referee.scorecards.formats import FORMATS
from rules.errors import BadInput
from rules.options import one_of, whole_number


def run(args: Namespace) -> int:
    form = one_of("--format", args.format or args.out.suffix[1:], tuple(FORMATS))
    if not (args.data / FILE_NAME).exists():
        raise BadInput("{folder} holds no matches. Name the folder with --data.", folder=args.data)
    if args.out.resolve() == (args.data / FILE_NAME).resolve():
        raise BadInput("{path} is the journal itself. Choose another name.", path=args.out)
    with closing(Journal(args.data, read_only=True)) as journal:
        is_last = args.match.lower() == "last"
        number = (
            journal.last_played_id() if is_last else whole_number("MATCH", args.match, 1, 10**9)
        )
        card = scorecard(journal.match(number))
    args.out.write_bytes(FORMATS[form][1](card))
    return DONE
