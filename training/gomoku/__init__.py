"""Fitting the gomoku engine to its own games."""
