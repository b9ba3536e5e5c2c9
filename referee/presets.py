"""Named sets of options: the built-in ones, and those that people save."""

from collections.abc import Mapping
from typing import Any

from referee.details import read_name
from referee.games.plug import Plug
from referee.journal import Journal
from rules.errors import BadInput
from rules.game import Json

_VERSION, _MOST = 1, 100


def saved_presets(journal: Journal, plug: Plug) -> dict[str, Json]:
    return dict(_stored(journal)["games"].get(plug.rules.name, {}))


def save_preset(journal: Journal, plug: Plug, name: object, options: Mapping[str, Any]) -> None:
    """A saved preset of the same name is replaced."""
    title, presets = read_name(name), saved_presets(journal, plug)
    plug.rules.start(options, None)
    if not title:
        raise BadInput("Give the preset a name.")
    if title not in presets and len(presets) >= _MOST:
        raise BadInput("There are {most} presets already. Delete one first.", most=_MOST)
    _store(journal, plug, presets | {title: dict(options)})


def delete_preset(journal: Journal, plug: Plug, name: str) -> None:
    presets = saved_presets(journal, plug)
    if presets.pop(name, None) is None:
        raise BadInput("There is no saved preset called {name}.", name=name)
    _store(journal, plug, presets)


def _stored(journal: Journal) -> Json:
    stored: Json = journal.setting("presets", {"version": _VERSION, "games": {}})
    return stored


def _store(journal: Journal, plug: Plug, presets: dict[str, Json]) -> None:
    stored = _stored(journal)
    stored["games"][plug.rules.name] = presets
    journal.set_setting("presets", stored)
