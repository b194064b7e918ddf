import io
import pickle

import pytest

from crossroads import Board
from crossroads.pgn import Game, read_games

ANNOTATED = '[white "René"]\n\n{Start} 1. e3?! {solid} b6 (1... c6 $14) 2. d4 0-1\n'


def read_text(text, **options):
    return list(read_games(io.StringIO(text), **options))


def test_games_read_back(random_games):
    # The text is longer than one chunk.
    games = read_text("\n\n".join(20 * [str(Game.from_board(board)) for board in random_games]))
    for game, board in zip(games, 20 * random_games, strict=True):
        assert game.mainline_moves() == board.move_stack
        assert game.headers["Result"] == game.end().board().result() == board.result()


def test_the_first_position_and_the_result_are_written(finished_board):
    (game,) = read_text(str(Game.from_board(finished_board)))
    assert game.board() == finished_board.root()
    assert game.headers["Result"] == finished_board.result()


def test_the_rules_of_a_game_are_kept_in_pgn_and_in_a_pickle():
    (game,) = read_text('[FEN "k5/6/6/6/6/6/O5/K5 w - - 99 80"] [SoldierResetsClock "true"] 80. Oa3 *')
    (again,) = read_text(str(game))
    board = game.end().board()
    for copy in [again.end().board(), pickle.loads(pickle.dumps(board)), Board(board.fen())]:
        assert (copy.halfmove_clock, copy.outcome()) == (0, None)
        assert copy == board


def test_annotations_are_read_and_kept():
    (game,) = read_text(ANNOTATED)
    first = game.mainline()[0]
    assert (game.move, game.comment) == (None, "Start")
    assert (first.move.uci(), first.comment, first.nags) == ("e2e3", "solid", {6})
    assert [move.uci() for move in first.mainline_moves()] == ["b7b6", "d2d4"]
    assert (game.headers["White"], game.headers["Black"], game.headers["Result"]) == ("René", "?", "0-1")
    assert str(game).endswith("{Start} 1. e3?! {solid} 1... b6 (1... c6 $14) 2. d4 0-1")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_in_any_encoding(encoding, tmp_path):
    path = tmp_path / "game.pgn"
    path.write_text(ANNOTATED, encoding=encoding, newline="\r\n")
    assert [str(game) for game in read_games(path)] == [str(game) for game in read_text(ANNOTATED)]


def test_edits_are_written_and_stay_text():
    (game,) = read_text(ANNOTATED)
    game.headers.update(White='A "B"]', Round=3, Result="1/2-1/2")
    game.end().comment = "} 3. Ke2"
    game.comment = ""
    (again,) = read_text(str(game))
    assert [again.headers[name] for name in ["White", "Round", "Result"]] == ['A "B"]', "3", "1/2-1/2"]
    assert (again.comment, again.end().comment, len(again.mainline())) == ("", ") 3. Ke2", 3)


@pytest.mark.parametrize("tag", [{"Result": "2-0"}, {"FEN": "k5/6/6/6/6/6/6/K5 w"}])
def test_a_tag_that_cannot_be_written_is_refused(tag):
    game = Game.from_board(Board())
    game.headers.update(tag)
    with pytest.raises(ValueError, match=f"the {next(iter(tag))} tag"):
        str(game)


def test_a_bad_game_is_named_and_can_be_skipped():
    text = "1. e3 *\n\n1. e5 *\n\n1. d4 *\n"
    with pytest.raises(ValueError, match=r"line 3: move 1\. .*e5.*: illegal"):
        read_text(text)
    errors = []
    games = read_text(text, on_error=errors.append)
    assert [game.end().move.uci() for game in games] == ["e2e3", "d2d4"]
    assert len(errors) == 1


def test_a_failure_of_the_file_is_never_skipped():
    class Failing:
        def read(self, size):
            raise TimeoutError

    with pytest.raises(TimeoutError):
        list(read_games(Failing(), on_error=print))
    mixed = '[White "René"] *\n\n'
    with pytest.raises(ValueError, match="expected encoding"):
        list(read_games(io.BytesIO(mixed.encode() + mixed.encode("cp1252")), on_error=print))
