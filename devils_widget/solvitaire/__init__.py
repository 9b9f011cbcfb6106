"""Deals, rules and solutions in the forms of Solvitaire, the solver by Blake and Gent.

Where a ``source`` is asked for, it is a path, an open file, or the text itself.
"""

from .deals import read_deal, write_deal
from .rule_reader import read_rules
from .rule_writer import write_rules
from .solutions import read_solution

__all__ = ["read_deal", "read_rules", "read_solution", "write_deal", "write_rules"]
