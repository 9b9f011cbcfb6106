"""Players in plain Python, to read, to enter in the arena, and to beat."""

from .examples import greedy, lookahead, random

__all__ = ["greedy", "lookahead", "random"]
