"""Pins and hardware entropy. Knows cues such as "made" and "foul", and no game."""
