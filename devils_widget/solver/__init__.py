"""Solving and hints. Only ``compiled`` needs numba, and ``loading`` imports it on first use."""
