"""Benchmarks of the basketball court's readers, on scenes rendered with Mitsuba."""
