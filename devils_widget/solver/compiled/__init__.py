"""The solver's compiled parts. Importing ``search`` loads numba; ``loading`` does so on demand."""
