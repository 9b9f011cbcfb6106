"""``Seen`` lives in ``position``."""

from .position import Seen, as_seen

__all__ = ["Seen", "as_seen"]
