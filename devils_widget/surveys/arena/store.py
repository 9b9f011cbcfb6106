"""The file that an arena's games are appended to. See docs/formats.md."""

from typing import cast, get_args

from ...base.errors import InputError, PositionError, quoted
from ...base.json_input import field, optional_field
from ...engine.deals import DealNumber
from ...engine.moves import as_move
from ..result_file import ResultFile, number_in
from .played import Ending, Played, home_after


class ArenaFile(ResultFile[tuple[str, str, DealNumber], Played]):
    """Its results are by player, version and deal, with the newest last."""

    KIND, VERSION = "arena", 1

    def _entry(self, result: Played) -> dict[str, object]:
        return {
            "player": result.player,
            "player_version": result.version,
            "peeked": result.peeked,
            "number": str(result.number),
            "ending": result.ending,
            "reason": result.reason,
            "seconds": round(result.seconds, 6),
            "moves": " ".join(result.moves),
        }

    def _add(self, entry: dict[str, object]) -> None:
        place = "The game"
        player, version, ending, written = (
            field(entry, key, str, place) for key in ("player", "player_version", "ending", "moves")
        )
        number, ending, seconds = number_in(entry), ending.lower(), entry.get("seconds")
        if ending not in get_args(Ending):
            raise PositionError(f"{quoted(ending)} is not an ending.")
        if type(seconds) not in (int, float) or not 0 <= cast(float, seconds) < 1e9:
            raise PositionError(f"'seconds' cannot be {quoted(seconds)}.")
        try:
            moves = tuple(map(as_move, written.split()))
            home = home_after(self.rules, number, moves)
        except InputError as error:
            raise PositionError(f"The moves do not fit deal {number}. {error}") from None
        if (ending == "won") != (home == 52 * self.rules.decks):
            raise PositionError(f"The ending is {ending!r}, but {home} cards are home.")
        reason = optional_field(entry, "reason", str, place) or ""
        outcome = cast(Ending, ending), reason, home, cast(float, seconds), moves
        terms = self.rules, field(entry, "peeked", bool, place), version
        self._keep(Played(player, number, *outcome, *terms))

    def _keep(self, new: Played) -> None:
        key = new.player, new.version, new.number
        self.results.pop(key, None)
        self.results[key] = new
