"""Frames in, sightings out; also the printable kit and the rendered demo table."""
