"""The engine's scores, as python-chess has them."""

from __future__ import annotations

import abc
import functools
from dataclasses import dataclass
from typing import Final, NamedTuple, overload

from . import _native


class Wdl(NamedTuple):
    """The chances of each result, in thousandths."""

    wins: int
    draws: int
    losses: int

    def expectation(self) -> float:
        """The points to expect, from 0 to 1."""
        return (self.wins + self.draws / 2) / sum(self)


@functools.total_ordering
class Score(abc.ABC):
    """What a position is worth to one side. The better score is the greater."""

    def is_mate(self) -> bool:
        """Whether the score is a forced win or loss, by any rule."""
        return self.mate() is not None

    @abc.abstractmethod
    def mate(self) -> int | None:
        """The moves to a forced win, negative for a loss, or `None` for an estimate."""

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """The score in centipawns. A forced win is `mate_score` less its moves, or `None` without that."""
        if mate_score is None and self.is_mate():
            return None
        result, value = self._sort_key()
        return result * (mate_score or 0) + value

    def wdl(self) -> Wdl:
        """The chances that the score stands for, as measured in the engine's games against itself."""
        result, value = self._sort_key()
        if result == 0:
            return Wdl(*_native.wdl(value))
        return Wdl(1000, 0, 0) if result > 0 else Wdl(0, 0, 1000)

    @abc.abstractmethod
    def _sort_key(self) -> tuple[int, int]:
        """The kind of score (1 for a win, -1 for a loss, 0 for an estimate), and a value that is greater if better."""

    @abc.abstractmethod
    def __neg__(self) -> Score: ...

    def __lt__(self, other: Score) -> bool:
        if not isinstance(other, Score):
            return NotImplemented
        return self._sort_key() < other._sort_key()


@dataclass(frozen=True)
class Cp(Score):
    """An estimate, in centipawns."""

    cp: int

    def mate(self) -> None:
        return None

    def _sort_key(self) -> tuple[int, int]:
        return 0, self.cp

    def __neg__(self) -> Score:
        return Cp(-self.cp)

    def __str__(self) -> str:
        return f"{self.cp:+}" if self.cp else "0"

    def __repr__(self) -> str:
        return f"Cp({self})"


@dataclass(frozen=True)
class Mate(Score):
    """A forced win in this many moves, or a loss if the number is negative. `Mate(0)` is a game already lost."""

    moves: int

    def mate(self) -> int:
        return self.moves

    def _sort_key(self) -> tuple[int, int]:
        return (1 if self.moves > 0 else -1), -self.moves

    def __neg__(self) -> Score:
        return Mate(-self.moves) if self.moves else MateGiven

    def __str__(self) -> str:
        return f"#{self.moves:+}" if self.moves else "#-0"

    def __repr__(self) -> str:
        return f"Mate({str(self)[1:]})"


@dataclass(frozen=True)
class MateGivenType(Score):
    """The class of `MateGiven`, the score of a game already won."""

    def mate(self) -> int:
        return 0

    def _sort_key(self) -> tuple[int, int]:
        return 1, 0

    def __neg__(self) -> Score:
        return Mate(0)

    def __str__(self) -> str:
        return "#+0"

    def __repr__(self) -> str:
        return "MateGiven"


MateGiven: Final = MateGivenType()


@dataclass(frozen=True)
class PovScore:
    """A score, which is `relative` to the side whose `turn` it is."""

    relative: Score
    turn: bool

    def pov(self, color: bool) -> Score:
        """The score for one side."""
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Score:
        """The score for White."""
        return self.pov(True)

    def black(self) -> Score:
        """The score for Red."""
        return self.pov(False)

    def is_mate(self) -> bool:
        """Whether the score is a forced win or loss, by any rule."""
        return self.relative.is_mate()

    def __repr__(self) -> str:
        return f"PovScore({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"
