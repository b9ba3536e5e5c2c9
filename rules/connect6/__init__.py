"""Connect6: one stone, then two a turn. Six or more in a row wins."""
