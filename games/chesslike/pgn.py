"""Reading PGN and FEN files of either game. Moves stay as written, for the rules to read."""

import re
import unicodedata
from collections.abc import Iterator

from referee.records import LONGEST_GAME, Part, RecordFormat, numbered, too_long
from rules.chesslike.game import RESULTS
from rules.errors import BadInput
from rules.game import Json
from storage.files import as_text

# Some programs leave the quotes within a value unescaped, and word processors curl them.
_VALUE = r'(?:[^\n\[]|\[(?![ \w]*["\u201c])){0,500}?'
_TAG = rf'\[[ \t]*(?P<name>\w+)[ \t]*["\u201c](?P<value>{_VALUE})["\u201d][ \t]*\]'
_CUT_TAG = r'\[[ \t]*+\w*+[ \t]*+(?:["\u201c][^\n]{0,500}+)?\s*+\Z'
_COMMENT = r"\{(?:[^}\n]++|\n(?!\[(?:Event|Game) ))*+\}?|;[^\n]*|^%[^\n]*"
_RESULT = r"(?<![\w-])(?:1[-\u2013]0|0[-\u2013]1|(?:1/2|½)[-\u2013](?:1/2|½)|\*)(?![\w-])"
_MARKS = re.compile(
    rf"(?P<tag>{_TAG})|(?P<cut>{_CUT_TAG})|(?P<comment>{_COMMENT})|(?P<result>{_RESULT})"
    r"|(?P<open>[(\uff08](?![QRBN]\)))|(?P<close>(?<!\([QRBN])[)\uff09])",
    re.MULTILINE,
)
_NUMBER = re.compile(r"(?!\d\d\.\d$)\d+(?:[.、]+|$)")  # 33.4 is a soldier's move
_CHINESE_MOVE = re.compile(r"\w{2,3}?[平進进退][1-9一二三四五六七八九]")
_REMARK = re.compile(r"\$\d+|e\.?p\.?|[ND]|\W+|[紅红黑][先方]?[勝胜負负和]|和[棋局]")
_XIANGQI_MOVES = re.compile(
    r"\w[平進进退][\d一二三四五六七八九]|\b[KAEHRCPNBGM][1-9+-][-+=.][1-9]\b"
    r"|\b[a-i]0-?[a-i]\d\b|\b[a-i]\d-?[a-i]0\b"
    r"|^\W*1\.\s*(?:[bh]2-?[b-i]2|[cg]3-?[cg]4\s+[bh]7-?[c-g]7)",
    re.IGNORECASE,
)
_CHESS_MOVES = re.compile(r"\b[NBRQK]x?[a-h][1-8]\b|[♔-♟]|\bO-O\b|\b[a-h]x[a-h][1-8]\b")
_VARIANTS = {
    **dict.fromkeys(("chess", "standard", "normal", "fromposition"), "chess"),
    **dict.fromkeys(("xiangqi", "chinesechess", "中国象棋", "中國象棋", "象棋"), "xiangqi"),
}
_GLANCE = 20_000  # bytes that are enough to tell one game from another


def read_pgn(content: bytes, most: int) -> list[Part]:
    return numbered(_record, _games(re.sub(r"\r\n?", "\n", as_text(content))), most)


def read_fens(content: bytes, most: int) -> list[Part]:
    lines = (line[0] for line in re.finditer(r"\S[^\r\n]*", as_text(content)))
    return numbered(_position, lines, most)


def _position(fen: str) -> Json:
    return {"game": _game_of_fen(fen), "start": {"fen": fen}, "actions": []}


def _game_of_fen(fen: str) -> str:
    return "xiangqi" if fen.count("/") > 8 or re.search("/9|[aAcC]\\S*/", fen) else "chess"


def _games(text: str) -> Iterator[str]:
    """A game ends with its result, or where the next one's tags begin."""
    begun = at = depth = 0
    has_tags = has_moves = False
    for mark in _MARKS.finditer(text):
        if mark.start() - begun > LONGEST_GAME:
            raise too_long()
        between, at, kind = text[at : mark.start()], mark.end(), mark.lastgroup
        # Words before a game's tags and first move number are only a heading.
        has_moves = has_moves or bool(re.search(r"\w" if has_tags else r"\b1\s*\.", between))
        depth = max(0, depth + (kind == "open") - (kind == "close"))
        if kind in ("tag", "cut"):
            if has_moves:
                yield text[begun : mark.start()]
            if has_moves or not has_tags:
                begun = mark.start()
            has_tags, has_moves, depth = True, False, 0
        elif kind == "result" and not depth and (has_tags or has_moves):
            yield text[begun:at]
            begun, has_tags, has_moves = at, False, False
    if has_tags or has_moves or re.search(r"\b1\s*\.", text[at:]) or not begun:
        yield text[begun:]


def _record(text: str) -> Json:
    tags, line, result = _main_line(text)
    line = unicodedata.normalize("NFKC", line)
    game, fen = _game_of(tags, line), tags.get("fen", "").strip()
    actions = _moves(line)
    if not (actions or tags):
        raise BadInput("it holds no moves.")
    result = (result or tags.get("result", "")).replace("½", "1/2").replace("\u2013", "-")
    if result in RESULTS and not (actions and actions[-1].endswith("#")):
        actions.append(f"result {result}")
    first = tags.get("red") or tags.get("white", "")
    names = {"white": first, "red": first, "black": tags.get("black", "")}
    return {
        "game": game,
        # Over a real board, play goes on past a repetition that nobody claims.
        "options": {"claims": True},
        "start": {"fen": fen} if fen else None,
        "actions": actions,
        "names": {side: name for side, name in names.items() if name != "?"},
    }


def _main_line(text: str) -> tuple[dict[str, str], str, str]:
    """The tags, what is left without comments and variations, and the result at the end."""
    tags, line, result = {}, [], ""
    at = depth = 0
    for mark in _MARKS.finditer(text):
        line += [] if depth else [text[at : mark.start()]]
        at, kind = mark.end(), mark.lastgroup
        if kind == "tag":
            tags[mark["name"].lower()] = re.sub(r'\\(["\\])', r"\1", mark["value"])
        elif kind == "cut":
            raise BadInput("it is cut off before its end.")
        elif kind == "comment" and mark[0].startswith("{") and not mark[0].endswith("}"):
            raise BadInput("a comment is opened with a brace, and never closed.")
        elif kind == "result" and not depth:
            result = mark[0]
        if (depth := depth + (kind == "open") - (kind == "close")) < 0:
            break
    if depth:
        raise BadInput("the brackets round its variations do not pair up.")
    return tags, " ".join([*line, text[at:]]), result


def _moves(line: str) -> list[str]:
    moves: list[str] = []
    for word in re.findall(r"[^\s,$]+|\$\d*", re.sub(r"(?<=\d)\s+(?=\.)", "", line)):
        if number := _NUMBER.match(word):
            word = word[number.end() :]
        if chinese := _CHINESE_MOVE.findall(word):
            moves += chinese
        elif word == "--" or (word and not _REMARK.fullmatch(word)):
            moves.append(word.lstrip("."))
    return moves


def _game_of(tags: dict[str, str], line: str) -> str:
    if variant := re.sub(r"\W", "", tags.get("variant", "")).lower():
        if variant not in _VARIANTS:
            raise BadInput("its variant, {variant!r}, is not played here.", variant=tags["variant"])
        return _VARIANTS[variant]
    if named := _VARIANTS.get(re.sub(r"\W", "", tags.get("game", "")).lower()):
        return named
    if tags.get("fen"):
        return _game_of_fen(tags["fen"])
    has_its_tags = "red" in tags or tags.get("format", "").lower() in ("iccs", "wxf", "chinese")
    return "xiangqi" if has_its_tags or _XIANGQI_MOVES.search(line) else "chess"


def _is_no_gomoku(content: bytes) -> bool:
    """PlayOK saves gomoku as PGN too."""
    return not re.search(rb'\[GameType\s+"6[01]\b', content[:_GLANCE])


def _shows_its_game(content: bytes) -> bool:
    """For PGN that was pasted into a text file."""
    text = content[:_GLANCE].decode("utf-8", "replace")
    moves = unicodedata.normalize("NFKC", _MARKS.sub(" ", text))
    says_so = re.search(r'\[(FEN|Red|Variant|Game|ECO) "', text)
    is_found = says_so or _CHESS_MOVES.search(moves) or _XIANGQI_MOVES.search(moves)
    return bool(is_found) and _is_no_gomoku(content)


FORMATS = (
    RecordFormat(read_pgn, (".pgn",), holds=_is_no_gomoku),
    RecordFormat(read_fens, (".fen",)),
    *(RecordFormat(read_pgn, (), opening, _shows_its_game) for opening in (b"[", b"1.")),
)
