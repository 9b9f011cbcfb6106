"""Players in plain Python, which need no compiler."""
