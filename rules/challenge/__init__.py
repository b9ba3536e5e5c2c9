"""The walk-up challenge: in each of three set positions, one team step and then the shot."""
