"""Reading and writing games. `read_games` reads a file, and `str(game)` is a game's PGN."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import IO

from . import _native
from ._native import Board, Move

_CHUNK_SIZE = 1 << 16

# The tags that every game has, besides its result.
_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}


class GameNode:
    """A point in a game's main line: its start, or the position after a move."""

    def __init__(self, record: _native.Record, ply: int) -> None:
        self._record = record
        self._ply = ply

    @property
    def move(self) -> Move | None:
        """The move that led here, or `None` at the start."""
        return self._record.last_move(self._ply)

    @property
    def nags(self) -> frozenset[int]:
        """The numbers of that move's marks, such as 2 for `?`."""
        return frozenset(self._record.glyphs(self._ply))

    @property
    def comment(self) -> str:
        """The comment here, which can be set."""
        return self._record.comment(self._ply)

    @comment.setter
    def comment(self, comment: str) -> None:
        self._record.set_comment(self._ply, comment)

    def board(self) -> Board:
        """A new board with the moves up to here."""
        return self._record.board(self._ply)

    def mainline(self) -> list[GameNode]:
        """The nodes that follow this one."""
        return [GameNode(self._record, ply) for ply in range(self._ply + 1, len(self._record) + 1)]

    def mainline_moves(self) -> list[Move]:
        """The moves that follow this node."""
        return self.end().board().move_stack[self._ply :]

    def end(self) -> GameNode:
        """The last node of the game."""
        return GameNode(self._record, len(self._record))


class Game(GameNode):
    """A game with its tags, which are the dictionary `headers`. It comes from `read_games` or `Game.from_board`.

    Variations cannot be reached from Python, but those that were read are written again.
    """

    def __init__(self, record: _native.Record) -> None:
        super().__init__(record, 0)
        self.headers: dict[str, str] = {**_ROSTER, "Result": record.result()}
        standard_names = {name.lower(): name for name in self.headers}
        for name, value in record.tags():
            if name.lower() != "result":
                self.headers[standard_names.get(name.lower(), name)] = value

    @classmethod
    def from_board(cls, board: Board) -> Game:
        """The game that has been played on `board`, with its result if it is over."""
        return cls(_native.Record(board))

    def __str__(self) -> str:
        tags = [(name, str(value)) for name, value in self.headers.items()]
        return self._record.write(tags).rstrip("\n")

    def __repr__(self) -> str:
        return f"<Game ({self.headers.get('White')!r} vs. {self.headers.get('Black')!r}, {len(self._record)} plies)>"


def read_games(
    source: str | os.PathLike[str] | IO[str] | IO[bytes], *, on_error: Callable[[ValueError], object] | None = None
) -> Iterator[Game]:
    """Reads the games of a path or an open file, one at a time. For a text, pass `io.StringIO(text)`.

    A bad game raises a `ValueError` that names its line. With `on_error`, that function gets the error instead, and
    reading goes on with the next game.
    """
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            yield from read_games(file, on_error=on_error)
        return

    def next_chunk() -> bytes:
        chunk = source.read(_CHUNK_SIZE)
        return chunk.encode() if isinstance(chunk, str) else chunk

    for record in _native.Reader(next_chunk):
        if isinstance(record, _native.Record):
            yield Game(record)
        elif on_error is None:
            raise record
        else:
            on_error(record)
