"""The computer at half-gammon, and its races solved."""
