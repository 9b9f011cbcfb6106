"""Many deals, solved on many cores."""
