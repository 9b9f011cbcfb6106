"""The rules as the browser shows them: in words, as a picture, and as what lies on what."""

from ..engine.position import Position
from ..engine.rule_words import topics
from ..pictures.differences import sample_deal_diagram
from .protocol import Rulebook


def rulebook(start: Position) -> Rulebook:
    supports: dict[str, dict[str, str]] = {
        pile.build: {str(card): " ".join(sorted(under)) for card, under in table.items()}
        for pile, table in zip(start.rules.tableau, start.supports, strict=True)
    }
    picture = sample_deal_diagram(start.rules).svg
    return Rulebook(topics=topics(start.rules), picture=picture, supports=supports)
