import io
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import date
from functools import partial
from zipfile import ZipFile

import openpyxl
import pypdfium2
import pytest

from games.cards import verify
from games.challenge.sheets.certificate import Award, certificates
from referee.commands import Act, Start
from rules.text import Text
from station.safekeeping import keeper
from station.safekeeping.backups import add_backup, backups_in
from storage.calendar import Calendar
from storage.journal import Journal
from storage.settings import Settings
from tests.support import ROOT, eventually

RELEASE = ROOT / "tests" / "releases" / "62ee6b2.zip"
LAY_UP = ["setup R3=o6 ball=p5", "shoot R3"]


def play(running, *actions, table=0):
    at = running.station.tables[table]
    at.run(partial(at.do, Act(actions)))


def practise(running):
    running.table.run(partial(running.table.do, Start("basketball", {"level": "practice"}, {})))
    play(running, *LAY_UP)


def restore(client, content):
    return client.post("/data/restore", data={"file": (io.BytesIO(content), "backup.zip")})


def rezipped(backup, **changed):
    packed = io.BytesIO()
    with ZipFile(io.BytesIO(backup)) as old, ZipFile(packed, "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changed).items():
            new.writestr(name, content)
    return packed.getvalue()


def test_no_backup_holds_an_open_matchs_secret(open_table):
    running = open_table()
    practise(running)
    secret = running.table.run(lambda: running.journal.match(1).secret)
    assert len(secret) == 32
    for path in ("/data/backup.zip", "/data/everything.zip"):
        with ZipFile(io.BytesIO(running.client("referee").get(path).data)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
        assert b"shoot R3" in content
        assert secret not in content and secret.hex().encode() not in content


def test_a_restored_match_commits_anew_says_so_and_repeats_no_index(open_table):
    running = open_table()
    client = running.client("referee")
    practise(running)
    backup = client.get("/data/backup.zip").data
    play(running, *LAY_UP)
    assert restore(client, backup).status_code == 303
    play(running, *LAY_UP)
    running.table.run(lambda: running.table.match.close("panel"))
    card = client.get("/matches/1/scorecard.json").json
    kinds = [entry["kind"] for entry in card["entries"]]
    assert kinds == ["open", "play", "play", "restore", "play", "play", "close"]
    assert len({promise["commitment"] for promise in card["commitments"]}) == 2
    assert [draw["index"] for draw in card["draws"]] == [0, 1]
    found = verify(card)
    assert (found.faults, found.draws, found.unchecked) == ([], 2, 1)
    assert "restored from a backup (entry 3)" in client.get("/matches/1/scorecard.csv").text


def test_what_a_restore_replaces_can_be_restored_in_turn(open_table):
    running = open_table(second_camera="none")
    client = running.client("referee")
    play(running, "h8")
    backup = client.get("/data/backup.zip").data
    play(running, "i9")
    play(running, "a1", table=1)
    restore(client, backup)
    assert [table.snapshot.summary["moves"] for table in running.station.tables] == [["h8"], []]
    (kept,) = (one for one in backups_in(running.folder) if one.is_before_restore)
    assert client.post(f"/data/backups/{kept.number}/restore").status_code == 200
    moves = [table.snapshot.summary["moves"] for table in running.station.tables]
    assert moves == [["h8", "i9"], ["a1"]]
    running.press("undo")  # the buttons reach the table that has been opened afresh
    eventually(lambda: running.summary["moves"] == ["h8"])


def other_database(version):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(f"CREATE TABLE pets (name); PRAGMA user_version = {version}")
        return db.serialize()


def manifest(version=1, databases=("journal.sqlite3",)):
    return json.dumps({"format": "boardside-backup", "version": version, "databases": databases})


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda backup: b"", "not a Boardside backup"),
        (lambda backup: backup[: len(backup) // 2], "not a Boardside backup"),
        (partial(rezipped, **{"backup.json": "[]"}), "not a Boardside backup"),
        (partial(rezipped, **{"backup.json": manifest(databases=[])}), "not a Boardside backup"),
        (partial(rezipped, **{"journal.sqlite3": b"x" * 5000}), "damaged"),
        (partial(rezipped, **{"journal.sqlite3": other_database(1)}), "damaged"),
        (partial(rezipped, **{"journal.sqlite3": other_database(99)}), "newer"),
        (partial(rezipped, **{"backup.json": manifest(3)}), "newer"),
        (
            partial(
                rezipped,
                **{"backup.json": manifest(1, ["journal.sqlite3", "../x"]), "../x": b""},
            ),
            "not a Boardside backup",
        ),
    ],
)
def test_an_unfit_backup_is_refused_and_changes_nothing(open_table, spoil, words):
    running = open_table()
    client = running.client("referee")
    add_backup(running.folder, Calendar())
    backup = backups_in(running.folder)[0].path.read_bytes()
    play(running, "h8")
    table, response = running.table, restore(client, spoil(backup))
    assert (response.status_code, words in response.json["error"]) == (400, True)
    assert (running.table, running.summary["moves"]) == (table, ["h8"])


def kept_backup(running):
    add_backup(running.folder, running.station.calendar)
    return backups_in(running.folder)[0].path.read_bytes()


def test_a_match_that_is_named_but_not_begun_is_restored_as_it_was(open_table):
    running = open_table()
    client = running.client("referee")
    client.post("/api/do/new", json={"game": "basketball", "names": {"red": "Ada"}})
    promised = running.table.match.entries[0]["commitment"]
    restore(client, kept_backup(running))
    match = running.table.match
    assert (match.game.name, match.is_untouched) == ("basketball", True)
    assert running.journal.full_names(match.details).sides["red"] == "Ada"
    assert match.entries[0]["commitment"] != promised
    assert open_table().table.match.entries == match.entries


def test_a_second_table_is_neither_left_over_nor_hidden(open_table, tmp_path):
    running = open_table()
    play(running, "h8")
    of_one = kept_backup(running)
    running = open_table(second_camera="none")
    play(running, "a1", table=1)
    of_two = kept_backup(running)
    restore(running.client("referee"), of_one)
    assert [table.snapshot.summary["moves"] for table in running.station.tables] == [["h8"], []]
    running = open_table()
    assert not running.station.alarms
    restore(client := running.client("referee"), of_two)
    assert "matches of a second table" in client.get("/data").text
    assert open_table(second_camera="none").station.tables[1].snapshot.summary["moves"] == ["a1"]


def test_any_database_is_backed_up_and_none_outlives_a_restore(open_table, tmp_path):
    running = open_table()
    without = kept_backup(running)
    (tmp_path / "pets").mkdir()
    (path := tmp_path / "pets" / "cats.sqlite3").write_bytes(other_database(1))
    with_cats, client = kept_backup(running), running.client("referee")
    restore(client, without)
    assert not path.exists() and not open_table().station.alarms
    restore(open_table().client("referee"), with_cats)
    assert b"pets" in path.read_bytes()


def test_only_free_space_refuses_a_backup_for_its_size(open_table, tmp_path, monkeypatch):
    running = open_table()
    client, padding = running.client("referee"), {"film.bin": bytes(6_000_000)}
    backup = rezipped(kept_backup(running), **padding)
    assert restore(client, backup).status_code == 303
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=21_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    response = restore(client, backup)
    assert (response.status_code, "6 MB more room" in response.json["error"]) == (507, True)
    assert client.get("/data/backup.zip").status_code == 200
    assert not any((tmp_path / "drafts").iterdir())


def test_a_backup_is_made_by_itself_during_play(open_table, monkeypatch):
    monkeypatch.setattr(keeper, "_BACKUP_SECONDS", 0.05)
    running = open_table()
    play(running, "h8")

    def newest_journal():
        for backup in backups_in(running.folder)[:1]:
            with ZipFile(backup.path) as archive:
                return archive.read("journal.sqlite3")
        return b""

    eventually(lambda: b'["h8"]' in newest_journal())


def test_rotation_keeps_the_newest_six_and_the_last_of_seven_days(tmp_path):
    Journal(tmp_path).close()
    calendar = Calendar()
    calendar.set_zone(0)
    for hours in range(0, 10 * 24, 6):
        calendar.take(4_102_444_800 + 3600 * hours)
        add_backup(tmp_path, calendar)
    numbers = [backup.number for backup in backups_in(tmp_path)]
    assert numbers == [40, 39, 38, 37, 36, 35, 32, 28, 24, 20, 16]


def test_finishing_the_day_gives_results_scorecards_and_a_backup(open_table, tmp_path):
    switch = (sys.executable, "-c", f"open({str(tmp_path / 'off')!r}, 'w')")
    running = open_table(settings=Settings(power_off=switch))
    client = running.client("referee")
    client.post("/api/do/new", json={"game": "gomoku", "names": {"black": "=林小安"}})
    play(running, "h8", "resign white")
    content = client.get("/data/everything.zip").data
    with ZipFile(io.BytesIO(content)) as archive:
        assert verify(json.loads(archive.read("scorecards/1-1.json"))).faults == []
        *_, row = openpyxl.load_workbook(archive.open("matches.xlsx")).active.iter_rows()
    assert (row[4].value, row[4].data_type) == ("=林小安 / -", "s")
    assert (row[6].value, row[6].data_type) == ("=林小安 wins (resignation)", "s")
    assert restore(client, content).status_code == 303
    assert not (tmp_path / "off").exists()
    assert client.post("/data/switch-off").status_code == 200
    assert (tmp_path / "off").exists()


def test_only_the_referee_reaches_the_data(open_table):
    client = open_table().client("scorekeeper")
    asked = [client.get("/data/backup.zip"), client.post("/data/switch-off"), restore(client, b"")]
    assert [response.status_code for response in asked] == [403] * 3


def test_an_evening_that_runs_past_midnight_is_saved_whole(open_table):
    running = open_table()
    client, calendar, midnight = running.client("referee"), running.station.calendar, 4_102_444_800
    calendar.set_zone(0)

    def play_at(seconds):
        calendar.take(midnight + seconds)
        client.post("/api/do/new", json={"game": "gomoku"})
        play(running, "h8", "resign white")

    def saved(query=""):
        with ZipFile(io.BytesIO(client.get(f"/data/everything.zip{query}").data)) as archive:
            return [name for name in archive.namelist() if name.endswith(".csv")]

    play_at(-3600)
    calendar.take(midnight + 600)
    assert "Dec 31, 2099 (matches: 1)" in client.get("/data").text
    assert saved() == ["scorecards/1-1.csv"]
    play_at(900)
    assert "Dec 31, 2099 + Jan 1, 2100 (matches: 2)" in client.get("/data").text
    assert saved() == ["scorecards/1-1.csv", "scorecards/1-2.csv"]
    assert saved("?days=2100-01-01") == ["scorecards/1-2.csv"]
    assert client.get("/data/everything.zip?days=soon").status_code == 400


def test_the_day_has_its_tournaments_and_certificates(open_table, tmp_path):
    shutil.unpack_archive(RELEASE, tmp_path / "release")
    running = open_table()
    client = running.client("referee")
    restore(client, (tmp_path / "release" / "backup.zip").read_bytes())
    (ledger,) = running.station.office.ledgers()
    card = json.loads((tmp_path / "release" / "cards" / "2-1.json").read_bytes())
    day = running.station.calendar.day_of(card["entries"][-1]["time"])
    with ZipFile(io.BytesIO(client.get(f"/data/everything.zip?days={day}").data)) as archive:
        names = archive.namelist()
        (workbook,) = (name for name in names if name.endswith(".xlsx") and "tournaments/" in name)
        sheets = openpyxl.load_workbook(archive.open(workbook))
        pages = pypdfium2.PdfDocument(archive.read("certificates.pdf"))
    assert len(sheets.sheetnames) > len(ledger.event.rounds) > 0
    assert "Certificate" in pages[len(pages) - 1].get_textpage().get_text_bounded()
    assert "scorecards/2-1.json" in names and "problems.txt" not in names


def test_each_certificate_has_a_page():
    with ZipFile(RELEASE) as archive:
        card = json.loads(archive.read("cards/2-1.json"))
    awards = [
        Award(name, Text("Gomoku"), date(2030, 1, 1), card, None, 0) for name in ("Ann", "Bo")
    ]
    pages = pypdfium2.PdfDocument(certificates(awards, "en"))
    texts = [page.get_textpage().get_text_bounded() for page in pages]
    assert ["Ann" in text for text in texts] == [True, False]
