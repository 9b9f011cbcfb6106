"""Chances, reviews of games, and the difficulty of deals: all measured by fair play."""
