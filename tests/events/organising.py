"""A teacher running a tournament in a real browser."""

import io

import pypdfium2
from openpyxl import Workbook
from playwright.sync_api import expect

NINE = [
    "林小安",
    "王大明",
    "陳美玲",
    "林小安",
    "張志豪",
    "李 佳",
    "Ada Lovelace",
    "黃怡君",
    "歐陽修文",
]
SCHOOLS = ["仁愛國小", "信義國小", "和平國小", "光復國小", "中山國小", "大同國小"]
_FAMILIES, _GIVEN = "趙錢孫周吳鄭", ["家豪", "雅婷", "俊傑", "淑芬", "冠宇"]
PUPILS = {
    school: [family + given for given in _GIVEN[: 5 if family == "趙" else 4]]
    for school, family in zip(SCHOOLS, _FAMILIES, strict=True)
}


def _file(book):
    book.save(content := io.BytesIO())
    return {"name": "報名表.xlsx", "mimeType": "application/zip", "buffer": content.getvalue()}


def _titled(title, headings):
    sheet = Workbook().active
    sheet.append([title])
    sheet.merge_cells("A1:C1")
    sheet.append([])
    sheet.append(headings)
    return sheet


def nine_players():
    """A title, gaps, full-width digits, leading zeros, stray spaces and two namesakes."""
    sheet = _titled("五子棋比賽 報名表", ["學號", "姓　名", "班級"])
    for number, name in enumerate(NINE, 1):
        digits = f"00{chr(0xFF10 + number) if number % 2 else number}"
        sheet.append([digits, f" {name} ", "甲班" if number < 5 else "乙班"])
        if number == 4:
            sheet.append([])
    return _file(sheet.parent)


def six_schools():
    """Each school's name is in one merged cell. The first has a reserve."""
    sheet = _titled("校際機率籃球棋 名單", ["學校", "姓名", "學號"])
    for school, pupils in PUPILS.items():
        for board, pupil in enumerate(pupils, 1):
            sheet.append([school if board == 1 else None, pupil, f"0{board}"])
        sheet.merge_cells(f"A{sheet.max_row - len(pupils) + 1}:A{sheet.max_row}")
    return _file(sheet.parent)


def pdf_words(content):
    return " ".join(
        " ".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument(content)
    )


class Organiser:
    def __init__(self, person):
        self.person, self.page = person, person.page

    def follow(self, name):
        self.page.locator("main").get_by_role("link", name=name, exact=True).first.click()
        self.page.wait_for_load_state()

    def go(self, name, confirm=False):
        """Tap a button that leads to a page."""
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name, exact=True).click()
            if confirm:
                self.page.click("#question [value=yes]")

    def sees(self, words):
        expect(self.page.locator("main")).to_contain_text(words)

    def create(self, title, way, *choices):
        self.page.goto("/tournaments")
        self.follow("New tournament")
        self.page.get_by_label("Its name").fill(title)
        self.page.get_by_label("Game and rules").select_option(label=way)
        for choice in choices:
            self.page.get_by_role("radio", name=choice).check()
        self.go("Next: add the players")

    def preview(self, file):
        self.page.set_input_files("[name=file]", file)
        self.go("Preview the list")

    @property
    def ledger(self):
        return self.person.running.station.office.ledgers()[0]

    def board(self, number):
        return self.page.locator(f'[data-board="{number}"]')

    def tap_result(self, board, seat):
        """seat: 0 or 2 for the winner, 1 for a draw."""
        self.board(board).locator(".seats button").nth(seat).click()
        expect(self.board(board).locator(".result")).to_be_visible()

    def table_rows(self, title):
        rows = self.page.get_by_role("region", name=title, exact=True).locator("tbody tr")
        return [row.split("\t") for row in rows.all_inner_texts()]

    def download(self, name):
        with self.page.expect_download() as saving:
            self.page.get_by_role("link", name=name, exact=True).click()
        return saving.value.path().read_bytes()
