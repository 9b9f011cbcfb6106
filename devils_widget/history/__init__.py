"""Games: trees of moves over positions, and their written forms."""
