"""A deal as the browser shows it: its name, and its rules in words and as a picture."""

from typing import TypedDict

from ...engine.catalogue import title
from ...engine.deals import numbering
from ...engine.position import Position
from ...engine.rule_words import RulesView, rules_view, topics
from ...pictures.differences import sample_deal_diagram


class GameView(TypedDict):
    id: int
    title: str
    number: str | None
    numbering: str | None
    rules: RulesView


class Rulebook(TypedDict):
    topics: dict[str, str]
    picture: str
    supports: dict[str, dict[str, str]]


def game_view(start: Position, game_id: int) -> GameView:
    number = str(start.number) if start.number else None  # too large for a JavaScript number
    return GameView(
        id=game_id,
        title=title(start.rules),
        number=number,
        numbering=numbering(start),
        rules=rules_view(start),
    )


def rulebook(start: Position) -> Rulebook:
    supports: dict[str, dict[str, str]] = {
        pile.build: {str(card): " ".join(sorted(under)) for card, under in table.items()}
        for pile, table in zip(start.rules.tableau, start.supports, strict=True)
    }
    picture = sample_deal_diagram(start.rules).svg
    return Rulebook(topics=topics(start.rules), picture=picture, supports=supports)
