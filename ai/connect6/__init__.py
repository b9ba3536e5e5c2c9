"""A computer player for Connect6, built on `ai.search`."""
