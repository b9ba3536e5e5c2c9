import json
import random
from contextlib import closing
from dataclasses import replace

import msgspec
import pytest

from games.registry import PLUGS
from referee.next_match import NextMatch, resume
from rules.basketball.game import BASKETBALL
from storage import checkpoint
from storage.checkpoint import LEAST_BEHIND, MOST_BEHIND
from storage.details import read_details
from storage.entries import chained, read_chain
from storage.journal import Journal
from storage.match import Match, state_after
from tests.support.random_play import random_action, random_match

OPTIONS = {"level": "advanced", "people": {"red": 7}, "handicap": {"red": 2}}


@pytest.fixture
def journal(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        yield journal


def new_match(journal):
    details = read_details(BASKETBALL, OPTIONS, {})
    return NextMatch(PLUGS["basketball"], OPTIONS, None, details).open(journal)


def play_on(match, count, seed=1):
    rng = random.Random(seed)
    for _ in range(count):
        if BASKETBALL.draw_due(match.state):
            match.draw("card", [rng.randint(1, BASKETBALL.draw_due(match.state).sides)], "panel")
        else:
            match.play([random_action(rng, match.state)], "panel")
    return match


def reopened(journal):
    """The match, which must be the journal's, and how many actions it took to reach it."""
    applied = []
    game = replace(BASKETBALL, apply=lambda *move: applied.append(1) or BASKETBALL.apply(*move))
    match = Match(journal, game, journal.match(journal.latest_id()))
    assert match.state == state_after(BASKETBALL, match.entries)
    return match, len(applied)


def test_a_restart_replays_only_the_last_plays_and_undo_goes_on_past_them(journal):
    match = new_match(journal)
    for seed in range(5):
        first = play_on(match, 30, seed)
        match, replayed = reopened(journal)
        assert LEAST_BEHIND <= replayed <= MOST_BEHIND
    assert match.state_at(len(match.entries) - 3) == first.states[-4]
    match.play([], "panel", undo=MOST_BEHIND + 5)
    assert match.state == state_after(BASKETBALL, match.entries)
    assert match.state_at(len(first.entries)) == first.state
    assert reopened(journal)[1] == LEAST_BEHIND
    assert list(reopened(journal)[0].states) == first.states[: len(match.states)]


def test_a_state_comes_back_the_same_from_any_phase():
    phases = set()
    for state, _, _ in random_match(random.Random(1), OPTIONS, 400):
        plain = BASKETBALL.plain_state(state)
        assert msgspec.json.decode(msgspec.json.encode(plain), type=type(state)) == state
        phases.add(state.phase)
    assert len(phases) > 6


def test_one_that_outlived_its_play_is_not_believed(journal):
    match = play_on(new_match(journal), 60)
    older = journal.checkpoint.read_bytes()
    match.play([], "panel", undo=40)
    play_on(match, 40, seed=2)
    journal.checkpoint.write_bytes(older)  # as after a kill, or a restore
    assert reopened(journal)[1] == 60


def test_a_torn_changed_newer_or_other_codes_one_costs_only_one_replay(journal, monkeypatch):
    play_on(new_match(journal), 60)
    whole = journal.checkpoint.read_text()
    changes = (
        ('"period":1', '"period":2'),
        ('"version":1', '"version":2'),
        ('"plays":3', '"plays":4'),
    )
    for text in ("", whole[:-9], "[]", *(whole.replace(*change) for change in changes)):
        journal.checkpoint.write_text(text)
        assert [reopened(journal)[1] for _ in "12"] == [60, LEAST_BEHIND]
    monkeypatch.setattr(checkpoint, "_code_of", lambda game: "upgraded")
    assert reopened(journal)[1] == 60


def test_play_goes_on_where_none_can_be_written(journal):
    journal.checkpoint.mkdir()
    play_on(new_match(journal), 60)
    assert reopened(journal)[1] == 60


def test_it_goes_with_its_match_and_a_reader_leaves_it_alone(journal):
    match = play_on(new_match(journal), 60)
    with journal.reader() as reader:
        assert reopened(reader)[1] == 60
    assert resume(journal, PLUGS).state == match.state and journal.checkpoint.exists()
    new_match(journal)
    assert not journal.checkpoint.exists()


@pytest.mark.parametrize("value", ["h8", "象棋", "\ud800", 1e-7, 1e22, 2**70, float("inf"), None])
def test_a_chain_is_read_however_its_values_are_spelt(value):
    entries = chained([], [{"z": value, "a": {"y": 1, "b": 2}}, {"kind": "play"}])
    texts = [*map(json.dumps, entries)]
    assert read_chain(texts) == entries
    for damaged in (texts[1:], texts[::-1], [texts[0].replace('"b": 2', '"b": 3'), texts[1]], []):
        with pytest.raises(ValueError):
            read_chain(damaged)
