"""What Python sends to the browser, besides the deal and the rows of ``history/shown/``.

``js/src/model/protocol.ts`` has the same shapes, with what each field means. A test has ``tsc``
check samples that Python wrote against it.
"""

from typing import Literal, NotRequired, TypedDict

from ..history.search_tree import Kind
from ..history.shown.deal import GameView
from ..history.shown.rows import HistoryView, PileView

MoveView = tuple[str, int, str]
Outcome = Literal["won", "stuck", "pointless"]
Tone = Literal["plain", "good", "bad"]
ChanceView = tuple[float, float, float]
Result = Literal["unplayed", "unfinished", "stuck", "helped", "won"]


class BoardView(TypedDict):
    piles: dict[str, PileView]
    legal: list[MoveView]
    redeals: int | None
    draws: int
    canRedeal: bool
    canFinish: bool
    outcome: Outcome | None


class SolverView(TypedDict):
    running: bool
    elsewhere: str | None


class HintView(TypedDict):
    reason: str
    move: MoveView | None


class Mark(TypedDict):
    node: int
    tone: Tone
    words: str
    retry: bool


class Arrow(TypedDict):
    move: MoveView
    tone: Tone


class Point(TypedDict):
    depth: int
    chance: ChanceView
    cost: NotRequired[float]


class Findings(TypedDict):
    peeked: bool
    summary: str
    caption: str
    accuracy: float | None
    end: int
    decided: tuple[int, int] | None
    points: list[Point]
    marks: list[Mark]
    text: str | None
    hidesAnswer: bool
    heading: str | None
    why: str | None
    tone: Tone
    steps: list[tuple[str, str]]
    playTo: int | None
    arrows: list[Arrow]


class RankedMove(TypedDict):
    move: MoveView
    words: str
    reason: str
    chance: ChanceView
    rank: int


class AnalysisView(TypedDict):
    chance: ChanceView | None
    caption: str
    isFirming: bool
    moves: list[RankedMove]


class Blockage(TypedDict):
    blocks: list[int]
    blocked: list[int]


class StageView(TypedDict):
    run: str
    name: str
    kept: int
    cut: int
    best: list[int]


class TraceView(TypedDict):
    summary: str
    parents: str
    depths: str
    shades: str
    kinds: str
    scores: tuple[float, float] | None
    step: int
    stages: list[StageView]


class Branch(TypedDict):
    move: MoveView
    score: float | None
    kind: Kind


class TraceSpot(TypedDict):
    place: int | None
    words: str
    branches: list[Branch]


class Weighed(TypedDict):
    move: MoveView
    score: float
    isChosen: bool


class WatchView(TypedDict):
    words: str
    goesOn: bool
    weighed: list[Weighed]


class Lesson(TypedDict):
    title: str
    prompt: str
    feedback: str
    tone: Tone
    offer: str | None
    arrows: list[MoveView]


class Tally(TypedDict):
    played: int
    won: int


class Options(TypedDict):
    autoplay: bool
    light: bool
    four_colours: bool
    analysis: bool


class KindRow(Tally):
    title: str
    streak: int
    fewest: int | None


class GameRow(TypedDict):
    id: int
    title: str
    number: str | None
    date: str
    result: Result
    moves: int
    accuracy: float | None


class RecordView(TypedDict):
    kinds: list[KindRow]
    games: list[GameRow]


class Parcel(TypedDict):
    client: str
    seq: int
    name: str
    text: str
    record: NotRequired[RecordView]


class Deletion(TypedDict):
    moves: int
    isOffered: bool


class Status(TypedDict):
    """The part of a view that is quick to make."""

    choices: list[tuple[str, list[tuple[str, str]]]]
    houseRules: list[tuple[str, str, bool]]
    aside: list[tuple[int, str]]
    previous: int | None
    deletion: Deletion | None
    solver: SolverView
    hint: HintView | None
    findings: Findings | None
    analysis: AnalysisView | None
    watch: WatchView | None
    options: Options
    tally: Tally
    parcels: list[Parcel]
    trouble: str | None
    acknowledged: dict[str, int]
    message: str | None


class View(Status):
    game: GameView
    board: BoardView
    blockage: Blockage | None
    spot: TraceSpot | None
    history: HistoryView
    lesson: Lesson | None
    unsettled: bool


class LightView(TypedDict, total=False):
    game: int
    node: int
    state: Literal["searching", "winnable", "unwinnable", "unknown"]
    failure: str | None
