import random
from pathlib import Path

import pytest

from crossroads import BLACK, STARTING_FEN, WHITE, Board, Outcome, Termination

SHUFFLE = "d1c3 c8d6 c3d1 d6c8 "

# A first position, the moves, and the outcome that the last of them brings about.
ENDINGS = {
    "race": ("6/4K1/k5/6/6/6/P5/6 w", "e7e8", Outcome(Termination.RACE, WHITE)),
    "checkmate": ("k4v/6/6/6/6/6/PP4/K5 b", "f8f1", Outcome(Termination.CHECKMATE, BLACK)),
    "stalemate": ("k5/6/6/2Q3/6/6/6/4K1 w", "c5c7", Outcome(Termination.STALEMATE, WHITE)),
    "repetition": (STARTING_FEN, 2 * SHUFFLE, Outcome(Termination.THREEFOLD_REPETITION, WHITE)),
    "fifty moves": ("k5/6/6/6/6/6/6/K5 w - - 99 80", "a1a2", Outcome(Termination.FIFTY_MOVES, None)),
}


@pytest.fixture(params=ENDINGS)
def ending(request):
    fen, moves, outcome = ENDINGS[request.param]
    return fen, moves.split(), outcome


@pytest.fixture
def finished_board(ending):
    fen, moves, _ = ending
    board = Board(fen)
    for uci in moves:
        board.push_uci(uci)
    return board


@pytest.fixture
def random_games():
    rng = random.Random(1)
    boards = [Board() for _ in range(20)]
    for board in boards:
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
    return boards


@pytest.fixture
def repository():
    return Path(__file__).parents[2]
