"""A game as the front end takes it, for a live table or a saved web page."""
