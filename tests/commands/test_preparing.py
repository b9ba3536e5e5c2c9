import subprocess
import sys

from printing import fonts
from station import preparing


def test_the_players_are_prepared_once_and_again_for_another_compiler(
    open_table, monkeypatch, tmp_path
):
    monkeypatch.setenv("CACHE_DIRECTORY", str(tmp_path / "cache"))
    monkeypatch.setattr(fonts, "FOLDERS", ())
    station, started = open_table().station, []

    def start(work, *players, **lane):
        started.append(players)
        work(None)

    monkeypatch.setattr(station.workers, "start", start)
    station.prepare_players()
    station.prepare_players()
    assert len(started) == 1 and "ai.gomoku.player" in started[0]
    monkeypatch.setattr(preparing, "version", lambda library: "another")
    station.prepare_players()
    assert len(started) == 2


def test_the_server_starts_without_the_libraries_that_only_workers_need():
    large = {"numba", "openpyxl", "fpdf", "fontTools", "uharfbuzz", "pypdfium2", "xlsxwriter"}
    check = f"import sys, boardside.commands.serve; print(sorted({large} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "[]\n"
