"""Half-gammon, by 南雲夏彦: backgammon on twelve points."""
