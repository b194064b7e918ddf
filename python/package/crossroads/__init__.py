"""Crossroads Chess, a 6x8 game of chess and xiangqi pieces, under the names that python-chess uses.

`engine` searches, `pgn` reads and writes games, and `learning` and `pettingzoo` are for reinforcement learning.
"""

from typing import Final

from . import engine as engine, pgn as pgn
from ._native import (
    STARTING_FEN as STARTING_FEN,
    VERSION,
    AmbiguousMoveError as AmbiguousMoveError,
    Board as Board,
    IllegalMoveError as IllegalMoveError,
    InvalidMoveError as InvalidMoveError,
    LegalMoveGenerator as LegalMoveGenerator,
    Move as Move,
    Piece as Piece,
    divide as divide,
    parse_square as parse_square,
    perft as perft,
    square as square,
    square_file as square_file,
    square_name as square_name,
    square_rank as square_rank,
)
from .outcome import Outcome as Outcome, Termination as Termination

__version__: Final = VERSION

WHITE: Final = True
# The rules call the second player Red, and FEN and the protocols call it black.
BLACK: Final = False
RED: Final = BLACK
COLORS: Final = (WHITE, BLACK)

PIECE_TYPES: Final = range(1, 10)
PAWN, KNIGHT, BISHOP, CHARIOT, QUEEN, KING, SOLDIER, HORSE, CANNON = PIECE_TYPES

SQUARES: Final = range(48)
A1, B1, C1, D1, E1, F1 = SQUARES[0:6]
A2, B2, C2, D2, E2, F2 = SQUARES[6:12]
A3, B3, C3, D3, E3, F3 = SQUARES[12:18]
A4, B4, C4, D4, E4, F4 = SQUARES[18:24]
A5, B5, C5, D5, E5, F5 = SQUARES[24:30]
A6, B6, C6, D6, E6, F6 = SQUARES[30:36]
A7, B7, C7, D7, E7, F7 = SQUARES[36:42]
A8, B8, C8, D8, E8, F8 = SQUARES[42:48]
