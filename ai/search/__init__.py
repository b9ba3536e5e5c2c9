"""Search for any `rules.game.Game`."""
