"""The gomoku review and the formation study. Only `working` loads the engine."""
