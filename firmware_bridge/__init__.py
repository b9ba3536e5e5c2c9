"""Pins, the Arduino and hardware entropy. Knows cues such as "made" and "foul", and no game."""
