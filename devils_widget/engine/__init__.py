"""The rules, and the positions that they lead to. Everything here is a value."""
