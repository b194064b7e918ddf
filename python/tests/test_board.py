import contextlib
import copy
import pickle
import random
from xml.etree import ElementTree

import chess
import pytest

import crossroads
from crossroads import BLACK, WHITE, Board, Move, Piece, Termination


def test_the_start():
    board = Board()
    assert board.fen() == crossroads.STARTING_FEN
    assert board.turn is WHITE
    assert (board.outcome(), board.result(), board.is_check()) == (None, "*", False)
    assert repr(board) == "Board('bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 0 1')"
    assert str(board).splitlines() == [
        "b k n h c v",
        "p p p o o o",
        *4 * [". . . . . ."],
        "O O O P P P",
        "V C H N K B",
    ]


def test_legal_moves_are_a_view_that_follows_the_board():
    board = Board()
    moves = board.legal_moves
    assert moves.count() == len(moves) == len(set(moves)) == 12
    assert Move.from_uci("d2d4") in moves
    assert Move.from_uci("d2d5") not in moves
    board.push_uci("d2d4")
    assert Move.from_uci("c7c5") in moves
    board.set_fen("4K1/6/k5/6/6/6/6/6 b")
    assert not moves


def test_pushing_and_popping():
    board = Board()
    played = [board.push_san("d4"), board.push_uci("c7c5\n")]
    assert (board.move_stack, board.peek(), board.ply(), board.fullmove_number) == (played, played[1], 2, 2)
    assert board.is_capture(board.parse_san("dxc5"))
    assert not board.is_capture(board.parse_uci("d4d5"))
    assert board.root() == Board() != board
    assert [board.pop(), board.pop()] == played[::-1]
    assert board == Board()
    with pytest.raises(IndexError):
        board.pop()


def test_the_five_endings(ending):
    fen, moves, outcome = ending
    board = Board(fen)
    for uci in moves:
        assert not board.is_game_over(claim_draw=True)
        board.push_uci(uci)
    assert board.is_game_over()
    assert board.outcome() == outcome
    assert board.outcome().termination is outcome.termination
    assert board.result() == outcome.result()
    assert board.is_checkmate() == board.is_check() == (outcome.termination == Termination.CHECKMATE)
    assert board.is_stalemate() == (outcome.termination == Termination.STALEMATE)
    assert board.is_repetition() == (outcome.termination == Termination.THREEFOLD_REPETITION)
    board.pop()
    assert board.outcome() is None


def test_notation_reads_back_and_perft_agrees_with_the_moves(random_games):
    for board in random_games:
        while board.move_stack:
            move = board.pop()
            assert board.parse_san(board.san(move)) == board.parse_uci(move.uci()) == move
            assert Move(move.from_square, move.to_square, move.promotion) == Move.from_uci(move.uci()) == move
            assert Board(board.fen()) == board
        assert set(crossroads.divide(board, 1)) == set(board.legal_moves)
    assert [crossroads.perft(Board(), depth) for depth in range(6)] == [1, 12, 144, 1995, 27789, 429798]
    assert sum(crossroads.divide(Board(), 3).values()) == 1995


def test_squares_and_pieces():
    board = Board()
    assert crossroads.square(3, 1) == crossroads.parse_square("d2") == crossroads.D2 == 9
    assert (crossroads.square_file(crossroads.F8), crossroads.square_rank(crossroads.F8)) == (5, 7)
    assert all(getattr(crossroads, crossroads.square_name(square).upper()) == square for square in crossroads.SQUARES)
    assert board.piece_at(crossroads.E8) == Piece(crossroads.CANNON, BLACK) == Piece.from_symbol("c")
    assert board.piece_at(crossroads.E4) is None
    assert board.piece_map()[board.king(WHITE)].symbol() == "K"
    assert board.pieces(crossroads.SOLDIER, WHITE) == [crossroads.A2, crossroads.B2, crossroads.C2]
    names = ["PAWN", "KNIGHT", "BISHOP", "CHARIOT", "QUEEN", "KING", "SOLDIER", "HORSE", "CANNON"]
    assert "".join(Piece(getattr(crossroads, name), WHITE).symbol() for name in names) == "PNBVQKOHC"
    assert Move.from_uci("e7e8q").promotion == crossroads.QUEEN == chess.QUEEN


@pytest.mark.parametrize("clone", [Board.copy, copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))])
def test_a_copy_has_the_history_and_is_separate(clone, finished_board):
    copied = clone(finished_board)
    assert (copied.move_stack, copied.outcome()) == (finished_board.move_stack, finished_board.outcome())
    copied.pop()
    assert finished_board.is_game_over()


def test_a_copy_without_the_stack(finished_board):
    copied = finished_board.copy(stack=False)
    assert (copied.fen(), copied.move_stack) == (finished_board.fen(), [])


def test_values_pickle(finished_board):
    values = [Move.from_uci("e7e8q"), Piece.from_symbol("h"), finished_board.outcome()]
    assert pickle.loads(pickle.dumps(values)) == values


def test_a_pickle_of_version_1_opens(repository):
    pickled = (repository / "tests/samples/python/board-v1.pickle").read_bytes()
    board = pickle.loads(pickled)
    assert board.fen() == "k3Q1/6/6/6/6/6/6/K5 b - - 0 8"
    assert [move.uci() for move in board.move_stack] == ["b8a8", "e7e8q"]
    with pytest.raises(ValueError, match="version 2"):
        Board().__setstate__((2, ""))


def test_the_picture_has_each_piece(random_games):
    svg = "{http://www.w3.org/2000/svg}"
    for board in [Board(), Board("k3Q1/6/6/6/6/6/6/K5 b"), *random_games]:
        image = ElementTree.fromstring(board._repr_svg_())
        shapes = {"#" + shape.get("id") for shape in image.find(svg + "defs")}
        drawn = [use.get("href") for use in image.iter(svg + "use")]
        assert len(drawn) == len(board.piece_map())
        assert set(drawn) <= shapes


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Board(chess.STARTING_FEN), ValueError, "unknown piece letter|width must be 6"),
        (lambda: Board(""), ValueError, "the FEN is empty"),
        (lambda: Board().push_uci("h2h4"), crossroads.InvalidMoveError, "'h2h4': not a move"),
        (lambda: Board().push_uci("a2a4"), crossroads.IllegalMoveError, "'a2a4': a soldier"),
        (lambda: Board().push_san("a3"), crossroads.IllegalMoveError, "the soldier's is Oa3"),
        (lambda: Board().push(Move.from_uci("d4d5")), crossroads.IllegalMoveError, "no piece on d4"),
        (lambda: Board().san(Move(0, 0)), crossroads.IllegalMoveError, "a1a1"),
        (lambda: Board("k5/6/6/6/6/1V3V/6/2K3 w").push_san("Vd3"), crossroads.AmbiguousMoveError, "b3d3 or f3d3"),
        (lambda: Move.from_uci("e7e8n"), crossroads.InvalidMoveError, "only to a queen"),
        (lambda: Move(40, 46, crossroads.KNIGHT), crossroads.InvalidMoveError, "only to a queen"),
        (lambda: Move(0, 48), ValueError, "from 0 to 47"),
        (lambda: Board().piece_at(-1), ValueError, "from 0 to 47"),
        (lambda: Piece(0, WHITE), ValueError, "from 1 to 9"),
        (lambda: Piece.from_symbol("kk"), ValueError, "not a piece's letter"),
        (lambda: crossroads.parse_square("g1"), ValueError, "a1 to f8"),
        (lambda: crossroads.perft(Board(), 16), ValueError, "the limit is 15"),
        (lambda: crossroads.perft(Board(), -(10**30)), ValueError, "depth must be"),
    ],
)
def test_bad_input_raises_a_value_error(call, error, words):
    with pytest.raises(error, match=words) as raised:
        call()
    assert isinstance(raised.value, ValueError)


def test_any_move_is_played_or_refused(random_games):
    moves = [
        Move(origin, target, promotion)
        for origin in crossroads.SQUARES
        for target in crossroads.SQUARES
        for promotion in [None, crossroads.QUEEN]
    ]
    for board in random_games[:5]:
        for _ in range(2):
            played = set()
            for move in moves:
                with contextlib.suppress(crossroads.IllegalMoveError):
                    board.push(move)
                    played.add(board.pop())
            assert played == set(board.legal_moves)
            board.pop()


def test_garbled_text_is_read_or_refused():
    rng = random.Random(1)
    refused = 0
    for read in [Board, Move.from_uci, Piece.from_symbol, Board().parse_san, Board().parse_uci]:
        for _ in range(2000):
            try:
                read("".join(rng.choices("abfKOq128/x=+ \0é♘\ud800", k=rng.randrange(7))))
            except ValueError:
                refused += 1
    assert refused > 5000
