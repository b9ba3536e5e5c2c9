"""The basketball player against a greedy baseline, and against an earlier release."""
