"""The gomoku engine's strength and speed."""
