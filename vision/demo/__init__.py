"""A rendered table that stands in for a camera."""

from vision.demo._table import DemoTable

__all__ = ["DemoTable"]
