"""Files that people give us: game records, presses and scorecards."""

from referee.records.files import MOST_BYTES, parse_json, read_presses, read_text
from referee.records.reading import MOST_UPLOAD_BYTES, read_records, record_texts, replay_record

__all__ = [
    "MOST_BYTES",
    "MOST_UPLOAD_BYTES",
    "parse_json",
    "read_presses",
    "read_records",
    "read_text",
    "record_texts",
    "replay_record",
]
