"""Scorecards. Each is derived from a match's entries alone, so its totals cannot disagree."""
