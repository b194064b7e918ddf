"""The engine, in this process. `Engine` has `play` and `analyse`, like python-chess's `SimpleEngine`."""

import os
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict, overload

from . import _native
from ._native import Board, Move
from .score import Cp as Cp, Mate as Mate, MateGiven as MateGiven, PovScore as PovScore, Score as Score, Wdl as Wdl


@dataclass
class Limit:
    """When a search ends: at the first limit that it meets, or with none at Ctrl-C. Times are in seconds."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None


class InfoDict(TypedDict):
    """One line of an analysis, with the figures of the search that found it."""

    score: PovScore
    lowerbound: bool
    upperbound: bool
    pv: list[Move]
    multipv: int
    depth: int
    seldepth: int
    nodes: int
    time: float
    hashfull: int
    tbhits: int


@dataclass(frozen=True)
class PlayResult:
    """The move to play, which is `None` if the game is over, the reply to expect, and the analysis behind them."""

    move: Move | None
    ponder: Move | None
    info: InfoDict


class Engine:
    """Searches without holding the GIL, and keeps what it learns from one search to the next.

    `hash` is the size of the transposition table in MiB, and `level` runs from -20 to 20, which is full strength.
    `tablebase` is a folder of endgame tables, and `network` a file to use in place of the built-in network.

    Threads that share an engine take turns. To search side by side, give each its own.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        hash: int = 16,
        level: int = 20,
        tablebase: str | os.PathLike[str] | None = None,
        network: str | os.PathLike[str] | None = None,
    ) -> None:
        self._searcher = _native.Searcher(threads, hash, level, tablebase, network)
        self._lock = threading.Lock()

    def play(self, board: Board, limit: Limit, *, root_moves: Iterable[Move] | None = None) -> PlayResult:
        """Chooses a move, from `root_moves` if they are given. The board stays as it is."""
        info = self.analyse(board, limit, root_moves=root_moves)
        moves = iter(info["pv"])
        return PlayResult(move=next(moves, None), ponder=next(moves, None), info=info)

    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: None = None, root_moves: Iterable[Move] | None = None
    ) -> InfoDict: ...
    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int, root_moves: Iterable[Move] | None = None
    ) -> list[InfoDict]: ...
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int | None = None, root_moves: Iterable[Move] | None = None
    ) -> InfoDict | list[InfoDict]:
        """Finds the best line, or with `multipv` a list of up to that many, best first.

        A finished game has one line, with its result as the score and no moves.
        """
        moves = [] if root_moves is None else list(root_moves)
        if root_moves is not None and not moves and not board.is_game_over():
            raise ValueError("root_moves is empty")
        with self._lock:
            report = self._searcher.search(board, limit, 1 if multipv is None else multipv, moves)
        infos = [_info(report, line, number) for number, line in enumerate(report.lines, start=1)]
        return infos[0] if multipv is None else infos

    def clear(self) -> None:
        """Forgets everything learned, as for a new game."""
        with self._lock:
            self._searcher.clear()


def _info(report: _native.Report, line: _native.Line, number: int) -> InfoDict:
    return InfoDict(
        score=PovScore(_relative_score(line, report.turn), report.turn),
        lowerbound=line.lowerbound,
        upperbound=line.upperbound,
        pv=line.pv,
        multipv=number,
        depth=report.depth,
        seldepth=line.seldepth,
        nodes=report.nodes,
        time=report.time,
        hashfull=report.hashfull,
        tbhits=report.tbhits,
    )


def _relative_score(line: _native.Line, turn: bool) -> Score:
    if line.winner is None:
        return Cp(line.value if turn else -line.value)
    # A win is a negated loss, because a game already won is `MateGiven` and not `Mate(0)`.
    loss = Mate(-line.value)
    return -loss if line.winner == turn else loss
