"""One module a command. Each has `run(args)`, which gives the exit status."""

DONE, NO, BAD_INPUT = 0, 1, 2
