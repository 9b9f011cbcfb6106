"""Boards and searches for teaching."""
