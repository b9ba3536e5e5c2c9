"""A whole day on a small Pi, against the real server."""
