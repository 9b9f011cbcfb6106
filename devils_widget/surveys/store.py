"""The file that a survey's results are appended to. See docs/formats.md."""

from typing import cast, get_args

from ..base.arguments import LARGEST_COUNT, is_int
from ..base.errors import PositionError, quoted
from ..base.json_input import field, optional_field
from ..engine.deals import DealNumber
from ..solver.solve import Verdict
from .deal_result import Result
from .result_file import ResultFile, number_in


class SurveyFile(ResultFile[DealNumber, Result]):
    KIND, VERSION = "survey", 1

    def _entry(self, result: Result) -> dict[str, object]:
        return result._asdict() | {"number": str(result.number)}

    def _add(self, entry: dict[str, object]) -> None:
        place = "The result"
        number, verdict = number_in(entry), field(entry, "verdict", str, place).lower()
        if verdict not in get_args(Verdict):
            raise PositionError(f"{quoted(verdict)} is not a verdict.")
        nodes, budget = field(entry, "nodes", int, place), field(entry, "budget", int, place)
        if not (is_int(budget, 0, LARGEST_COUNT) and is_int(nodes, 0, budget)):
            raise PositionError("'nodes' must be from 0 to 'budget'.")
        moves, memory, solver = (_count(entry, key) for key in ("moves", "memory", "solver"))
        result = Result(number, cast(Verdict, verdict), nodes, budget, moves, memory, solver)
        old = self.results.get(result.number, result)
        if {old.verdict, verdict} == {"winnable", "unwinnable"}:
            raise PositionError(f"Deal {number} is {verdict} here, and {old.verdict} above.")
        self._keep(result)

    def _keep(self, new: Result) -> None:
        old = self.results.get(new.number)
        if old is None or new.supersedes(old):
            self.results[new.number] = new


def _count(entry: dict[str, object], key: str) -> int | None:
    value = optional_field(entry, key, int, "The result")
    if value is not None and not is_int(value, 0, LARGEST_COUNT):
        raise PositionError(f"{key!r} cannot be {quoted(value)}.")
    return value
