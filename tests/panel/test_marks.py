from flask import render_template_string

from referee.scene import Board, Mark, Tap
from rules.cells import Cell
from rules.text import Idiom

CELL = Cell(2, 3)


def test_a_kept_mark_is_drawn_afresh_when_anything_about_it_differs(open_table):
    app = open_table().app

    def drawn(tap, language="en", ranks=9, style="go", **more):
        board = Board(9, ranks, marks={CELL: Mark(style, tap)}, **more)
        with app.test_request_context(headers={"Accept-Language": language}):
            page = '{% from "board.html" import marks %}{{ marks(board) }}'
            return render_template_string(page, board=board)

    tap = Tap(Idiom("<take>", zh_Hant="吃"), "act", {"actions": ["c4"]})
    kinds = [
        drawn(tap),
        drawn(tap, "zh-TW"),
        drawn(Tap(Idiom("<take>", zh_Hant="提"), "act", tap.body), "zh-TW"),
        drawn(Tap(tap.label, "act", {"actions": ["c5"]})),
        drawn(None),
        drawn(tap, ranks=10),
        drawn(tap, style="last"),
        drawn(tap, labels={CELL: "1"}),
    ]
    assert len(set(kinds)) == len(kinds)
    assert drawn(tap) == kinds[0] and "&lt;take&gt;" in kinds[0]
