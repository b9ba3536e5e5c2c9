"""Editing settings.toml, which belongs to its owner: every other line stays, comments included."""

import json
import re
import tomllib
from contextlib import suppress
from typing import Any

from .system import SETTINGS, Failure

Section = dict[str, Any]


def stored_settings() -> str:
    try:
        return SETTINGS.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise Failure(f"{SETTINGS} is not UTF-8. Save it again as that.") from None


def section_of(settings: str, name: str) -> Section:
    try:
        section = tomllib.loads(settings).get(name, {})
    except tomllib.TOMLDecodeError as error:
        raise Failure(f"{SETTINGS}: {error}.") from None
    if not isinstance(section, dict):
        raise Failure(f"{SETTINGS}: {name} must be a section, [{name}].")
    return section


def with_keys(settings: str, name: str, keys: Section) -> str:
    merged = section_of(settings, name) | keys
    heading = re.compile(rf"\s*\[\s*{name}\s*\]")
    replaced = re.compile(rf"\s*({'|'.join(keys)})\s*=")
    added = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items()]
    lines = settings.splitlines()
    if not any(map(heading.match, lines)):
        lines += ["", f"[{name}]"]
    edited, is_inside = [], False
    for line in lines:
        if line.lstrip().startswith("["):
            is_inside = bool(heading.match(line))
            edited += [line, *added] if is_inside else [line]
        elif not (is_inside and replaced.match(line)):
            edited.append(line)
    after = "\n".join(edited) + "\n"
    with suppress(tomllib.TOMLDecodeError):
        if tomllib.loads(after) == tomllib.loads(settings) | {name: merged}:
            return after
    raise Failure(f"{SETTINGS} sets {name} in a way that cannot be edited. Remove it from there.")
