"""Nim and its four variants."""
