"""Exercises made to order. ``composer`` changes an ``endgame`` until a ``proof`` accepts it."""

import warnings
from collections.abc import Callable

from ...base.arguments import plain_int, require_int, whole_number
from ...base.errors import InputError
from ...base.files import FilePath
from ...engine.cards import labels
from ...engine.catalogue import rules_for, titles
from ...engine.moves import Move
from ...engine.narration import counted
from ...engine.position import Position
from ...engine.rules import Rules
from ...engine.single_rules import moves_in_common
from ...engine.transplant import require_same_shape, under
from ...pictures.differences import diff
from ..exercise import Exercise
from ..goals import read_goal
from .composer import Composer, Draft, pattern
from .proof import Line

_LONGEST = 12
_SETTING_UP = ("Face-down cards", "Dealing")  # rules that have no effect in an endgame
_BUDGET_A_PUZZLE = 50_000


class Puzzle(Exercise):
    """``reply`` answers the question in its prompt, if that has one."""

    reply = ""


def puzzles(
    rules: Rules | str,
    goal: str | Callable[[Position], object] = "empty any",
    *,
    within: int = 5,
    count: int = 8,
    unlike: Rules | str | None = None,
    seed: int = 0,
    budget: int | None = None,
    autosave: FilePath | None = None,
) -> list[Exercise]:
    """Endgames in which the goal takes exactly ``within`` moves, and can be reached in one way.

    Under the rules ``unlike``, it cannot be reached in so few. The search tries about ``budget``
    moves. It warns if it finds too few puzzles, and raises InputError if it finds none.
    With ``autosave``, a path, the student's work on all of them is kept.
    """
    rules, other = rules_for(rules), None if unlike is None else rules_for(unlike)
    within = require_int("within", plain_int(within), 1, _LONGEST)
    count = require_int("count", plain_int(count), 1, 1000)
    seed = require_int("seed", plain_int(seed), 0)
    budget = _BUDGET_A_PUZZLE * max(count, 8) if budget is None else budget
    budget = whole_number("budget", budget, 1)
    if other:
        _require_comparable(rules, other)
    found = _varied(Composer(rules, goal, within, other, seed), count, budget)
    if len(found) < count:
        words = _shortfall(len(found), count, budget, other is not None and not found)
        if not found:
            raise InputError(words)
        warnings.warn(words, stacklevel=2)
    made: list[Exercise] = []
    for number, position in enumerate(found, 1):
        title = f"Puzzle {number}" * (count > 1)
        prompt = _prompt(position, other, read_goal(goal, position).is_winning)
        puzzle = Puzzle(
            position, goal, within=within, title=title, prompt=prompt, autosave=autosave
        )
        if other and puzzle.answer:
            puzzle.reply = _reply(position, puzzle.answer, other)
        made.append(puzzle)
    return made


def _varied(composer: Composer, count: int, budget: int) -> list[Position]:
    """Lively puzzles of different patterns. If they come slowly, others make up the number."""
    found: dict[Line, Draft] = {}
    best: dict[object, Draft] = {}
    for draft in composer.attempts():
        if draft:
            found.setdefault(draft.line, draft)
            if not draft.dullness:
                best.setdefault(pattern(draft.line), draft)
        has_plenty = len(found) > 3 * count
        if composer.needs_a_decoy:  # a win without one is hardly a puzzle, and its patterns are few
            has_plenty = sum(not each.dullness for each in found.values()) >= count
        is_slow = has_plenty or composer.tried > count * _BUDGET_A_PUZZLE // 2
        if len(best) == count or (is_slow and len(found) >= count) or composer.tried > budget:
            break
    drafts = sorted(found.values(), key=lambda draft: (draft not in best.values(), draft.dullness))
    return [draft.position for draft in drafts[:count] if draft.position]


def _require_comparable(rules: Rules, other: Rules) -> None:
    if rules == other:
        raise InputError("unlike has the same rules, so no puzzle can tell the two apart.")
    require_same_shape(rules, other)
    if (rules.base, rules.foundation_build) != (other.base, other.foundation_build):
        raise InputError(
            "{} and {} build their foundations differently, so they share no endgame. "
            "find_move(a, b) shows a move that only one allows.".format(*titles(rules, other))
        )


def _shortfall(found: int, count: int, budget: int, suspects_unlike: bool) -> str:
    advice = (
        " The first rules must allow something that unlike forbids, and it must help towards the "
        "goal: try the two the other way round, or a goal such as 'home 9H'."
    )
    return (
        f"Found {f'only {found} of {count} puzzles' if found else 'no puzzle'} in {budget:,} moves "
        "tried. Try another within or goal, or raise budget."
    ) + advice * suspects_unlike


def _prompt(position: Position, other: Rules | None, is_a_win: bool) -> str:
    sentences = [f"There is just one way{', apart from the order of the moves' * is_a_win}."]
    if position.stock:
        stock = labels(reversed(position.stock))
        sentences.append(f"The stock's {counted(len(position.stock), 'card')}, top first: {stock}.")
    if other:
        name = titles(position.rules, other)[1]
        rows = diff(position.rules, other).rows
        theirs = " ".join(
            f"{topic}: {words}" for topic, _, words in rows if topic not in _SETTING_UP
        )
        sentences.append(f"Why is there none in {name}? ({theirs})")
    return " ".join(sentences)


def _reply(position: Position, answer: list[Move], other: Rules) -> str:
    there = under(other, position)
    shared = moves_in_common(there, position, answer)
    for move in answer[:shared]:
        there = there.play_unchecked(move)
    reason = there.why_not(answer[shared])
    fault = f"is refused. {reason}" if reason else "leaves other cards in play."
    return (
        f"In {titles(position.rules, other)[1]}, move {shared + 1} ({answer[shared]}) {fault} "
        f"No other way takes {counted(len(answer), 'move')} or fewer."
    )
