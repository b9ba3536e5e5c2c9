"""The gomoku engine. Only `threats` and `outside` may be imported without loading Numba."""
