"""The solver's compiled parts. Importing ``search`` loads numba; ``solving`` does so on demand."""
