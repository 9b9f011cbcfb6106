"""The file that a survey's results are appended to. See docs/formats.md."""

from typing import cast, get_args

from ..base.arguments import LARGEST_COUNT, is_int
from ..base.errors import PositionError, quoted
from ..base.json_input import field, optional_field
from ..engine.deals import DealNumber
from ..solver.solve import Verdict
from .deal_result import FairResult, Result
from .result_file import ResultFile, number_in


class SurveyFile(ResultFile[tuple[DealNumber, int | None], Result | FairResult]):
    """Its results are by deal and version of the fair player, which is None for the solver's."""

    KIND, VERSION = "survey", 1

    def solved(self) -> dict[DealNumber, Result]:
        return {each.number: each for each in self.results.values() if isinstance(each, Result)}

    def played(self, player: int | None = None) -> dict[DealNumber, FairResult]:
        """By one version of the fair player, which is the file's newest unless one is given."""
        games = [each for each in self.results.values() if isinstance(each, FairResult)]
        player = player or max((each.player for each in games), default=None)
        return {each.number: each for each in games if each.player == player}

    def _entry(self, result: Result | FairResult) -> dict[str, object]:
        return result._asdict() | {"number": str(result.number)}

    def _add(self, entry: dict[str, object]) -> None:
        place = "The result"
        if optional_field(entry, "player", int, place) is not None:
            self._keep(_fair_result(entry))
            return
        number, verdict = number_in(entry), field(entry, "verdict", str, place).lower()
        if verdict not in get_args(Verdict):
            raise PositionError(f"{quoted(verdict)} is not a verdict.")
        nodes, budget = field(entry, "nodes", int, place), field(entry, "budget", int, place)
        if not (is_int(budget, 0, LARGEST_COUNT) and is_int(nodes, 0, budget)):
            raise PositionError("'nodes' must be from 0 to 'budget'.")
        moves, memory, solver = (_count(entry, key) for key in ("moves", "memory", "solver"))
        result = Result(number, cast(Verdict, verdict), nodes, budget, moves, memory, solver)
        old = self.results.get((number, None))
        if isinstance(old, Result) and {old.verdict, verdict} == {"winnable", "unwinnable"}:
            raise PositionError(f"Deal {number} is {verdict} here, and {old.verdict} above.")
        self._keep(result)

    def _keep(self, new: Result | FairResult) -> None:
        if isinstance(new, FairResult):
            self.results[new.number, new.player] = new
            return
        old = self.results.get((new.number, None))
        if not isinstance(old, Result) or new.supersedes(old):
            self.results[new.number, None] = new


def _fair_result(entry: dict[str, object]) -> FairResult:
    moves, player = (_count(entry, key) for key in ("moves", "player"))
    if moves is None or player is None:
        raise PositionError("A result of fair play needs 'moves' and 'player'.")
    return FairResult(number_in(entry), field(entry, "won", bool, "The result"), moves, player)


def _count(entry: dict[str, object], key: str) -> int | None:
    value = optional_field(entry, key, int, "The result")
    if value is not None and not is_int(value, 0, LARGEST_COUNT):
        raise PositionError(f"{key!r} cannot be {quoted(value)}.")
    return value
