"""The computer at Nim."""
