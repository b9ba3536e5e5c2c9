"""Tools for working on Boardside. They are not installed."""
