"""The basketball player against a greedy baseline."""
