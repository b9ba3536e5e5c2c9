"""Renders scenes of stones on boards, and trains the networks of `vision.stones` on them.

A scene is painted on a *canvas*: the plane of the board, `CELL` pixels to a cell, in floats from
0 to 1. Whatever stands above the plane is painted where the camera sees it against the plane, so
one homography turns the canvas into a photo.
"""
