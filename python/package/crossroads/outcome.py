"""How a game ended. The native module makes these objects."""

import enum
from dataclasses import dataclass


class Termination(enum.IntEnum):
    """The rule that ended a game. The values are those in a batch's array of endings."""

    RACE = 1
    """A king reached the far rank, and wins."""
    CHECKMATE = 2
    """The side to move is in check with no legal move, and loses."""
    STALEMATE = 3
    """The side to move is not in check but has no legal move, and loses."""
    THREEFOLD_REPETITION = 4
    """A position occurred for the third time. The side that made it occur loses."""
    FIFTY_MOVES = 5
    """A hundred plies passed with no capture and no pawn move. This is the only draw."""

    def __str__(self) -> str:
        return f"Termination.{self.name}"


@dataclass(frozen=True)
class Outcome:
    """The rule that ended a game, and its winner: `WHITE`, `BLACK`, or `None` for a draw."""

    termination: Termination
    winner: bool | None

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`."""
        if self.winner is None:
            return "1/2-1/2"
        return "1-0" if self.winner else "0-1"
