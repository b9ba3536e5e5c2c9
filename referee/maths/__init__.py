"""What the maths corner needs besides the rules: puzzles, throws and race odds."""
