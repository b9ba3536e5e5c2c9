import json
import sys

from benchmarks.basketball_player.__main__ import main


def test_a_stopped_run_goes_on_from_its_record(tmp_path, monkeypatch, capsys):
    record = tmp_path / "record.jsonl"

    def run(matches):
        words = f"run --rules five_minutes --players gentle steady --matches {matches} --record"
        monkeypatch.setattr(sys, "argv", [*words.split(), str(record)])
        main()
        return capsys.readouterr().out

    run(1)
    record.write_text(json.dumps(json.loads(record.read_text()) | {"score": [0, 1, 0]}) + "\n")
    assert " =1 " in run(2)
    assert [json.loads(line)["match"]["number"] for line in record.read_text().splitlines()] == [
        0,
        1,
    ]
