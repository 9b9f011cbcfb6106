"""A plan in words: what each move does for it, and what it is all for. No hidden card is named."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ..engine.cards import KING, Card, Pile
from ..engine.legality import run_length
from ..engine.moves import (
    DRAW,
    REDEAL,
    Move,
    card_move,
    cell_index,
    tableau_index,
    tableau_name,
    takes_back,
)
from ..engine.narration import counted, describe, listed
from ..engine.piles import cards_home, foundation_for, pile_named
from ..engine.position import Position

_MOST_AIMS, _MOST_AHEAD = 3, 30


class _Step(NamedTuple):
    """One move, or the several that take a run from one pile to another."""

    before: Position
    after: Position
    move: Move  # as if the run could move whole
    parts: list[str]  # each of its legal moves, in words
    most_spaces: int  # that the plan has had before it

    @property
    def card(self) -> Card:
        return pile_named(self.before, self.move.source)[-self.move.size]


def reasons_for(line: list[Position], moves: list[Move], *, wins: bool = False) -> list[str]:
    """The words for each move. ``line`` has the position before each, and the last one."""
    reasons = []
    for turns_stock, group in groupby(range(len(moves)), lambda i: moves[i] in (DRAW, REDEAL)):
        places = [*group]
        if turns_stock:
            reasons += ["Draw a card." if moves[i] == DRAW else "Redeal." for i in places]
            continue
        steps = [*_steps(line[places[0] : places[-1] + 2], moves[places[0] : places[-1] + 1])]
        for done, step in enumerate(steps, 1):
            effect = _effect(step, steps[done:])
            rest = "" if wins else _rest_of_plan(effect, _aims(step, steps[done:]))
            reasons += [words + rest for words in _told(step, effect)]
    return [reason + " It leads to a win." * wins for reason in reasons]


def first_reason(line: list[Position], moves: list[Move], *, wins: bool = False) -> str:
    """The words for the first move alone, which spares working out those of a whole win."""
    return reasons_for(line[: _MOST_AHEAD + 1], moves[:_MOST_AHEAD], wins=wins)[0]


def must_go_first(position: Position, card: Card, beneath: Pile) -> Card | None:
    """The lowest card beneath that is ahead of this one on the way to the same foundations."""
    if position.rules.foundation_build != "suit":
        return None
    order = {each: (each.rank - position.base) % KING for each in (card, *beneath)}
    lower = [each for each in beneath if each.suit == card.suit and order[each] < order[card]]
    return min(lower, key=order.__getitem__, default=None)


def face_up(position: Position, index: int) -> Pile:
    return position.tableau[index][position.face_down[index] :]


def _steps(line: list[Position], moves: list[Move]) -> Iterator[_Step]:
    first = most_spaces = 0
    while first < len(moves):
        end, move = first + 1, moves[first]
        for last in range(first, len(moves)):
            if not {moves[last].source[0], moves[last].target[0]} <= {"t", "c"}:
                break
            whole = _run_moved(line[first], line[last + 1]) if last > first + 1 else None
            if whole and whole.source == move.source:  # or a twin has stood in for one of its cards
                end, move = last + 1, whole
        most_spaces = max(most_spaces, _spaces(line[first]))
        parts = [describe(line[index], moves[index]) for index in range(first, end)]
        yield _Step(line[first], line[end], move, parts, most_spaces)
        first = end


def _run_moved(before: Position, after: Position) -> Move | None:
    """If all that differs is that a run lies on another pile, the move that would put it there."""
    piles = enumerate(zip(before.tableau, after.tableau, strict=True))
    changes = sorted((len(now) - len(was), i, was, now) for i, (was, now) in piles if was != now)
    if len(changes) != 2 or before.cells != after.cells:
        return None
    (_, source, held, left), (size, target, base, built) = changes
    if 1 < size <= run_length(before, source) and (left, built) == (
        held[:-size],
        base + held[-size:],
    ):
        return card_move(tableau_name(source), tableau_name(target), size)
    return None


def _told(step: _Step, effect: str) -> list[str]:
    if len(step.parts) == 1:
        return [f"{step.parts[0]}: it {effect}."]
    run = f"moving the run {describe(step.before, step.move)}, which {effect}"
    return [
        f"{part}: step {number} of {len(step.parts)} in {run}."
        for number, part in enumerate(step.parts, 1)
    ]


def _effect(step: _Step, later: list[_Step]) -> str:
    """What the step gains; or else which later step it serves; or else how it helps its pile."""
    before, after, move = step.before, step.after, step.move
    left = () if takes_back(move) else pile_named(after, move.source)
    if sum(after.face_down) < sum(before.face_down):
        return "turns up a card"
    if move.source == "r":
        return "takes a card off the reserve"
    if len(after.reserve) < len(before.reserve):
        return f"makes room for {before.reserve[-1].label} from the reserve"
    if move.source == "w":
        return f"uncovers {left[-1].label} in the waste" if left else "clears the waste"
    if cell_index(move.source) is not None:
        return "frees a cell"
    if takes_back(move):
        user = _next_at(move.target, later)
        is_used = user and user.move.target == move.target
        return f"makes a place for {_named(user)}" if user and is_used else "clears the foundation"
    if not left:
        return _of_an_emptied_pile(step, later)
    if move.target == "f":
        return f"uncovers {left[-1].label}"
    return _served(step, later) or _tidied(step)


def _of_an_emptied_pile(step: _Step, later: list[_Step]) -> str:
    if _spaces(step.after) == _spaces(step.before):
        return "moves the space to another pile"
    if _spaces(step.after) <= step.most_spaces:
        return "wins back a space"
    user = _next_at(step.move.source, later)
    is_filled = user and _spaces(later[-1].after) < _spaces(step.after)
    return f"makes a space for {_named(user)}" if user and is_filled else "makes a space"


def _served(step: _Step, later: list[_Step]) -> str | None:
    source, target = step.move.source, step.move.target
    uncovered = pile_named(step.after, source)[-1].label
    here, there = _next_at(source, later), _next_at(target, later)
    if here and here.move.source == source:
        return _freed(here, later[later.index(here) + 1 :])
    if here:
        return f"uncovers {uncovered}, to take {_named(here)}"
    if there and there.move.target == target and cell_index(target) is None:
        return f"makes a place for {_named(there)}"
    if there and there.move.size > step.move.size:
        return f"joins {there.card.label}, to move with it"
    return None


def _freed(step: _Step, later: list[_Step]) -> str:
    """Follow the digging in one pile down to what it is for."""
    source = step.move.source
    while step.move.target != "f" and pile_named(step.after, source):
        if sum(step.after.face_down) < sum(step.before.face_down):
            return "helps to turn up a card"
        if len(step.after.reserve) < len(step.before.reserve):
            return f"helps to make room for {step.before.reserve[-1].label} from the reserve"
        following = _next_at(source, later)
        if following is None:
            break
        if following.move.target == source:
            return (
                f"digs for {pile_named(step.after, source)[-1].label}, to take {_named(following)}"
            )
        step, later = following, later[later.index(following) + 1 :]
    if step.move.target == "f":
        return f"helps to bring {step.card.label} home"
    if _spaces(step.after) > _spaces(step.before):
        is_new = _spaces(step.after) > step.most_spaces
        return "helps to make a space" if is_new else "helps to empty its pile"
    return f"clears the way for {describe(step.before, step.move)}"


def _tidied(step: _Step) -> str:
    source, target = map(tableau_index, (step.move.source, step.move.target))
    assert source is not None
    left = face_up(step.after, source)
    if foundation_for(step.after, left[-1]) is not None:
        return f"uncovers {left[-1].label}, which could go home"
    if target is None:  # a cell
        return f"uncovers {left[-1].label}"
    lower = must_go_first(step.before, step.card, left)
    if lower and not must_go_first(step.before, step.card, face_up(step.before, target)):
        return f"no longer buries {lower.label}, a lower card of its suit"
    if step.before.tableau[target] and step.move.size == run_length(step.before, source):
        return f"builds a run of {run_length(step.after, target)}, and uncovers {left[-1].label}"
    if len(step.before.tableau[target]) == run_length(step.before, target):
        return f"uncovers {left[-1].label}, and buries nothing"
    return f"uncovers {left[-1].label}"


def _rest_of_plan(effect: str, aims: list[str]) -> str:
    """An aim is a verb and its object. It is left out if the move's own words name that object."""
    news = [aim for aim in aims if aim.partition(" ")[2] not in effect]
    return f" The plan goes on to {listed(news[:_MOST_AIMS])}." if news else ""


def _aims(step: _Step, later: list[_Step]) -> list[str]:
    """What the rest of the plan comes to. A space counts only if it is a new one, and is kept."""
    if not later:
        return []
    now, end = step.after, later[-1].after
    aims = []
    if sum(end.face_down) < sum(now.face_down):
        aims.append("turn up a card")
    if len(end.reserve) < len(now.reserve):
        aims.append(f"play {now.reserve[-1].label} from the reserve")
    if (spaces := _spaces(end) - later[0].most_spaces) > 0:
        one = "another space" if _spaces(now) > _spaces(step.before) else "a space"
        aims.append(f"make {one}" if spaces == 1 else f"make {spaces} spaces")
    if played := [each for each in later if each.move.source == "w" and each.move.target != "f"]:
        aims.append(f"play {_some(played)} from the waste")
    if cards_home(end) > cards_home(now):
        aims.append(f"bring {_some([each for each in later if each.move.target == 'f'])} home")
    if not aims and (runs := [each for each in later if len(each.parts) > 1]):
        aims.append(f"move the run {describe(runs[-1].before, runs[-1].move)}")
    if not aims and (mended := _breaks(now) - _breaks(end)) > 0:
        aims.append(f"put {counted(mended, 'more card')} in sequence")
    return aims


def _next_at(pile: str, later: list[_Step]) -> _Step | None:
    return next((step for step in later if pile in (step.move.source, step.move.target)), None)


def _named(step: _Step) -> str:
    origin = {"w": " from the waste", "r": " from the reserve"}.get(step.move.source, "")
    return step.card.label + origin


def _some(steps: list[_Step]) -> str:
    return steps[0].card.label if len(steps) == 1 else f"{len(steps)} cards"


def _spaces(position: Position) -> int:
    return position.tableau.count(())


def _breaks(position: Position) -> int:
    return sum(
        under not in supports[card]
        for index, supports in enumerate(position.supports)
        for under, card in pairwise(face_up(position, index))
    )
