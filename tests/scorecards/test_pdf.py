import re

import pypdfium2
import pytest

from games.cards import blank_card, render
from printing import font_parts, fonts
from printing.paper import Box, Paper
from rules.errors import BadInput
from rules.text import Text
from tests.scorecards.reading_back import pdf_pages, pdf_text, unspaced
from tests.scorecards.sample_matches import FIVE_IN_A_ROW, Sample, gomoku

needs_chinese = pytest.mark.skipif(not any(fonts.chinese_fonts()), reason="no Chinese font")
LATIN = ("Sample A", "Sample B")


@pytest.fixture
def card(card):
    """In Latin letters, which need no font."""
    return card | {
        "names": {"red": "Sample A", "blue": "Sample B"},
        "people": card["people"] | {"blue": ["Player B1", "Player B2", "On The Bench"]},
    }


def test_the_scoresheet_periods_and_box_score_show_the_score(card):
    sheet, box, *_ = pdf_pages(render(card, "pdf", "en"))
    red, blue = card["result"]["score"].values()
    assert f"{red} : {blue}" in sheet
    assert re.search(rf"Total\s+{red}\s+{blue}\s", sheet)
    for row in card["box_score"]:
        label = row["piece"] or f"Total {card['names'][row['team']]}"
        shots = "{points} {two_hits}/{twos} {three_hits}/{threes} {free_throw_hits}/{free_throws}"
        counts = " {rebounds} {assists} {steals} {blocks} {turnovers} {fouls} {expected_points:.1f}"
        assert re.search(rf"^{label}.* {(shots + counts).format(**row)} ", box, re.MULTILINE)


def test_the_shot_chart_holds_every_shot_that_was_taken(card):
    chart = pdf_text(card).partition("Shot chart")[2].partition("Made/attempted")[0]
    made = sum(map(int, re.findall(r"(\d+)/", chart)))
    assert made == sum(row["hits"] for row in card["box_score"] if row["piece"] is None) > 0


def test_the_draws_secret_corrections_and_people_are_printed(card):
    text = pdf_text(card)
    (promise,) = card["commitments"]
    for words in (
        promise["commitment"],
        promise["secret"],
        "no hardware generator",
        "Mended:",
    ):
        assert words in text
    for words in ("referee overrules", "Sample Referee", "Player A1, Player A3", "On The Bench"):
        assert words in text
    rows = re.findall(r"^(\d+) (?:Jump ball|Shot|Block|Free throw|Rebound) .*?(Void)?$", text, re.M)
    assert [(int(seq), bool(void)) for seq, void in rows] == [
        (draw["seq"], draw["void"]) for draw in card["draws"]
    ]


def test_hundreds_of_practice_shots_go_on_over_pages_that_all_bear_the_seal():
    card = Sample("basketball", {"level": "practice"}).practise(250).close().card()
    pages = pdf_pages(render(card, "pdf", "en"))
    assert len(re.findall(r"^\d+ Shot 10 ", "\n".join(pages), re.MULTILINE)) == 250
    assert f"Red: {card['result']['score']['red']} scored" in pages[0]
    assert all(card["seal"] in page for page in pages)


def test_the_running_score_goes_on_past_its_first_page():
    sample = Sample("basketball", {"target": 300}).draw().play("overrule score red 200")
    assert "* 200 200" in pdf_pages(render(sample.card(), "pdf", "en"))[1]


def test_a_reopened_match_says_so():
    sample = gomoku(names=LATIN)
    assert "reopened" not in pdf_text(sample.card())
    assert "reopened" in pdf_text(sample.play("l8", undo=1).card())


def test_gomoku_lists_its_moves_under_the_colours_that_people_ended_with():
    actions = [*FIVE_IN_A_ROW[:3], "swap", *FIVE_IN_A_ROW[3:8], "resign black"]
    text = pdf_text(gomoku(actions, {"opening": "swap2"}, names=LATIN).card())
    assert " ".join(f"{n} {point}" for n, point in enumerate(FIVE_IN_A_ROW[:8], 1)) in text
    assert re.search(r"Black\s+Sample B\s+White\s+Sample A", text)
    assert "Sample A wins (resignation)" in text


@pytest.mark.parametrize("name", ["=1+1", "<b>x</b>", "a]b", "**x** (\\", "{nb} {0}", "Zoë € “x”"])
def test_a_name_is_printed_as_typed(name):
    assert name in pdf_text(gomoku(names=(name, "")).card())


@needs_chinese
def test_long_chinese_names_are_embedded_whole():
    names = ("範例國民小學六年甲班" * 6, "示例县小学")
    content = render(gomoku(names=names).card(), "pdf", "en")
    text = unspaced(pdf_pages(content)[0])
    assert names[0] in text
    assert "示例县小学" in text
    assert b"/FontFile" in content


@pytest.mark.skipif(
    not all(any(fonts._installed((one,))) for one in (fonts._EMOJI, "NotoSansThai-Regular.ttf")),
    reason="no Noto fonts",
)
def test_emoji_thai_and_arabic_are_printed_and_arabic_is_joined():
    paper = Paper(Text("Certificate"), None, None, "en")
    paper.write(paper.take(10), "Ben⭐ มานี")
    assert "Ben⭐มานี" in unspaced(pdf_pages(paper.finish())[0])
    own = Paper(Text("Certificate"), None, None, "en")._fonts
    assert [run.words for run in own.runs("عبد الله wins")] == ["عبد الله", " wins"]
    assert own.width("ببب", 10, False) < 0.7 * 3 * own.width("ب", 10, False)


def test_what_no_font_has_is_left_out(monkeypatch):
    monkeypatch.setattr(fonts, "FOLDERS", ())
    assert "Ben wins" in pdf_text(gomoku(names=("Ben⭐", "")).card())


def test_without_a_chinese_font_only_chinese_cards_are_refused(monkeypatch):
    monkeypatch.setattr(fonts, "FOLDERS", ())
    assert "Sample A" in pdf_text(gomoku(names=LATIN).card())
    with pytest.raises(BadInput, match="fonts-noto-cjk"):
        render(gomoku().card(), "pdf", "en")


def test_the_largest_teams_stay_on_the_paper():
    people = [f"{number} {'W' * 57}" for number in range(10, 30)]
    details = {"names": {"red": "W" * 60}, "people": {"red": people}}
    sample = Sample("basketball", {"people": {"red": 20}}, None, details).draw()
    sample.play("substitute R1 " + "+".join(map(str, range(1, 21))))
    for page in pypdfium2.PdfDocument(render(sample.card(), "pdf", "en")):
        text, (width, height) = page.get_textpage(), page.get_size()
        for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
            assert 25 < left < right < width - 25 and 25 < bottom < top < height - 25


@pytest.mark.parametrize(
    ("game", "count", "words"), [("basketball", 2, "Running score"), ("gomoku", 1, "Moves")]
)
def test_a_blank_card_is_ready_to_sign(game, count, words):
    pages = pdf_pages(blank_card(game, "en"))
    assert len(pages) == count
    assert words in pages[0] and "Signature" in pages[0]


@needs_chinese
def test_a_chinese_font_in_parts_draws_what_the_whole_one_does(monkeypatch, tmp_path):
    def drawn():
        paper = Paper.bare(Text("Certificate"), "zh_Hant", (80, 12))
        paper.write(Box(0, 0, 80, 12), "陳○堃𠮷 Nguyễn 민", 14)
        with pypdfium2.PdfDocument(paper.finish()) as document:
            page = document[0]
            return page.get_textpage().get_text_range(), page.render(2).to_pil().tobytes()

    in_parts, whole = drawn(), next(fonts.chinese_fonts())
    for character in "陳堃":
        assert font_parts.part_with(whole, 0, character)[0].stat().st_size < 3_000_000
    (tmp_path / "a file").touch()  # so that no part can be kept
    monkeypatch.setenv("CACHE_DIRECTORY", str(tmp_path / "a file"))
    assert font_parts.part_with(whole, 0, "陳") == (whole, 0)
    assert drawn() == in_parts
    assert in_parts[0].startswith("陳○堃")
