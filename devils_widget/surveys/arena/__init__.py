"""Players, each on the same deals."""
