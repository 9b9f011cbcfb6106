"""The widget: a table in Python, and its side of the protocol with the browser."""
