"""``watch``: a player at the table."""

import linecache
import math
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar

from ...base.arguments import require_seconds
from ...base.errors import InputError, quoted
from ...base.steps import Steps
from ...base.turns import afterwards
from ...engine.deals import DealNumber
from ...engine.moves import REDEAL, Move
from ...engine.position import Position
from ...engine.rules import Rules
from ...history.game import Game
from ...history.move_list import Step
from ...history.tree import Node
from ...table.jobs import Job
from ...table.protocol import WatchView, Weighed
from ...table.view import move_view
from ...table.widget import Solitaire
from .entrant import Entrant, Player, warn_of_settings
from .fixture import Account, Fixture
from .played import FAULTS
from .referee import End
from .seating import new_seat

_MOST_SCORES_SHOWN = 8
_MOST_SEATS = 4  # each is a process, and running a cell again leaves its old table open


def watch(
    player: Player | Path,
    rules: Rules | str | Position | Game = "forty_devils",
    number: DealNumber | None = None,
    *,
    peek: bool = False,
    seconds: float = 10,
) -> Solitaire:
    """A table on which a player plays, as it would in the arena, a step at a time.

    ``rules`` and ``number`` are as for ``Solitaire``. Raises InputError for a bad argument.
    """
    if not isinstance(peek, bool):
        raise InputError(f"peek is True or False, not {quoted(peek)}.")
    require_seconds(seconds)
    entrant = Entrant.of(_name_of(player), player, peek, seconds)
    warn_of_settings([entrant])
    return with_player(Solitaire(rules, number), entrant)


def with_player(board: Solitaire, entrant: Entrant, its_game: Sequence[Node] = ()) -> Solitaire:
    """It plays ``its_game`` again as far as the cursor goes, to tell its scores and notes."""
    with board.table.change():
        board.table.guest = _Guest(entrant, board.table.refresh, its_game)
    return board


def _name_of(player: object) -> str:
    if isinstance(player, Path):
        return player.stem
    name = str(getattr(getattr(player, "func", player), "__name__", ""))
    return name if name.isidentifier() else "The player"


class _Guest:
    """It is asked whenever the cursor is at the end of a line, so it is one answer ahead."""

    _seated: ClassVar[list["_Guest"]] = []
    """Those that may have a process, the most lately asked last."""

    def __init__(self, entrant: Entrant, on_news: Callable[[], None], its_game: Sequence[Node]):
        self._entrant, self._on_news = entrant, on_news
        self._seat = new_seat()
        self._to_repeat = deque(its_game if len(its_game) > 1 else ())
        self._asked: tuple[Game, Node, Job[Account]] | None = None
        self._left_off: Node | None = None
        """Where the copy in the seat has got to."""
        self._hurried_to: Node | None = None
        """While the cursor is here, it follows each answer at once."""
        self._weighed: dict[Node, list[Weighed]] = {}
        self._stops: dict[Node, str] = {}

    @property
    def is_busy(self) -> bool:
        return self._asked is not None

    def hurry(self, game: Game) -> None:
        self._hurried_to = game.node

    def follow(self, game: Game) -> None:
        if self._asked and not self._asked[2].is_running:
            asked, self._asked = self._asked, None
            self._take(*asked)
        self._hurried_to = game.tip if self._hurried_to is game.node else None
        if self._hurried_to and self._hurried_to is not game.node:
            game.visit(self._hurried_to)
        if self._asked is None and (node := self._next_to_ask(game)):
            self._ask(game, node)

    def view(self, game: Game) -> WatchView:
        node, words = game.node, self._stops.get(game.node, "")
        name = self._entrant.name + ", which peeks," * self._entrant.peeks
        if self._is_open(node):
            words = f"{name} is thinking…"
        elif node is game.root and not (words or node.remark) and node in self._weighed:
            words = f"{name} is ready. Press Play, or step through its moves."
        weighed = self._weighed.get(node, [])
        return WatchView(words=words, goesOn=self._is_open(game.tip), weighed=weighed)

    def leave(self) -> None:
        if self._asked:
            self._asked[2].leave(self._on_news)
        if self in self._seated:
            self._seated.remove(self)
        afterwards(self._seat.close)
        self._seat, self._asked, self._left_off = new_seat(), None, None

    def _is_open(self, node: Node) -> bool:
        return not (node.children or node in self._stops or node.position.is_won)

    def _next_to_ask(self, game: Game) -> Node | None:
        if self._to_repeat and self._to_repeat[0] in game.node.path():
            return self._to_repeat[0]
        return game.node if self._is_open(game.node) else None

    def _ask(self, game: Game, node: Node) -> None:
        """A player may remember its game, so anywhere but where it left off it starts afresh."""
        fixture = Fixture(self._entrant, node.position, REDEAL in node.moves, is_watched=True)
        seat, is_fresh = self._seat, node is not self._left_off

        def thinking() -> Steps[Account]:
            yield None
            return seat.play(fixture, is_fresh=is_fresh)

        self._asked = game, node, Job.join(thinking(), object(), self._on_news)
        self._seated[:] = [*(each for each in self._seated if each is not self), self]
        for guest in self._seated[:-_MOST_SEATS]:
            if not guest.is_busy:
                guest.leave()

    def _take(self, game: Game, node: Node, job: Job[Account]) -> None:
        account = job.answer or Account(end=End("error", job.failure or ""))
        self._left_off = None
        if node.is_deleted:
            self._to_repeat.clear()
            return
        if self._to_repeat and self._to_repeat[0] is node and not self._repeats(account.moves):
            game.remark_on(node, f"{self._entrant.name} played otherwise when it was asked again.")
            return
        scores = _shown_scores(node.position, account)
        chosen = account.moves[0] if account.moves else None
        self._weighed[node] = [
            Weighed(move=move_view(node.position, move), score=score, isChosen=move == chosen)
            for move, score in scores.items()
        ]
        words = _words(account)
        steps = [Step(move) for move in account.moves]
        if chosen:
            earlier = child.note if (child := node.child(chosen)) else None
            note = earlier if words in (earlier or "") else _lines(words, earlier)
            steps[0], words = Step(chosen, note or None, scores.get(chosen)), ""
        last = game.add_branch(node, steps, None)
        if account.end is None:
            self._left_off = last
        elif account.end.ending != "won":
            self._stops[last] = self._why_it_stopped(account.end)
            game.remark_on(last, _lines(words, self._stops[last]))

    def _repeats(self, moves: list[Move]) -> bool:
        """Whether they are the next of its game. If not, no more of that is asked for."""
        nodes = self._to_repeat
        if [node.move for node in nodes][1 : len(moves) + 1] != moves or not moves:
            nodes.clear()
            return False
        for _ in moves:
            nodes.popleft()
        if len(nodes) == 1:  # it will be asked there as at the end of any line
            nodes.clear()
        return True

    def _why_it_stopped(self, end: End) -> str:
        name = self._entrant.name
        if end.ending not in FAULTS:
            return f"{name} gave up." if end.ending == "gave up" else f"{name} has no useful move."
        words = f"{name} lost by {end.ending}. {end.reason}"
        if end.place is None:
            return words
        file, line, _ = end.place
        texts = [each.text for each in self._entrant.sources.values() if each.path == file]
        lines = texts[0].decode(errors="replace").split("\n") if texts else linecache.getlines(file)
        return _lines(words, *(f"Line {line}: {code.strip()}" for code in lines[line - 1 : line]))


def _shown_scores(position: Position, account: Account) -> dict[Move, float]:
    """The highest, and that of the move made. An arrow needs a legal move and a finite number."""
    legal, scores = position.legal_moves(), account.scores
    moves = [move for move in scores if move in legal and math.isfinite(scores[move])]
    moves.sort(key=lambda move: -scores[move])
    shown = {*moves[:_MOST_SCORES_SHOWN], *account.moves[:1]}
    return {move: scores[move] for move in moves if move in shown}


def _words(account: Account) -> str:
    ranked = sorted(account.scores.items(), key=lambda each: -each[1])
    weighed = ", ".join(f"{move} {score:g}" for move, score in ranked)
    return _lines(account.note, weighed and f"Scores: {weighed}", account.printed.rstrip())


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))
