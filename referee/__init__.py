"""A table: its loop, its journal, its draws and its scorecards."""
