import _thread
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import chess.engine
import pytest

import crossroads
from crossroads import Board, Move
from crossroads.engine import Cp, Engine, Limit, Mate, MateGiven


@pytest.mark.parametrize(("fen", "for_white"), [("6/6/k3K1/6/6/6/6/6 w", 2), ("6/6/6/6/6/K3k1/6/6 b", -2)])
def test_a_forced_win_is_a_mate_score(fen, for_white):
    board = Board(fen)
    engine = Engine()
    info = engine.analyse(board, Limit(mate=2))
    assert (info["score"].relative, info["score"].white()) == (Mate(2), Mate(for_white))
    assert len(info["pv"]) == 3
    board.push(info["pv"][0])
    assert engine.analyse(board, Limit(depth=4))["score"].relative == Mate(-1)


@pytest.mark.parametrize("turn", "wb")
def test_an_estimate_favours_the_stronger_side(turn):
    board = Board(f"1k4/pppooo/6/6/6/6/OOOPPP/VCHNKB {turn}")
    score = Engine().analyse(board, Limit(depth=3))["score"]
    assert score.white() > Cp(100)
    assert score.black().wdl().expectation() < 0.2


def test_limits_lines_and_root_moves():
    board = Board()
    engine = Engine()
    infos = engine.analyse(board, Limit(depth=5), multipv=3)
    assert [(info["multipv"], info["depth"]) for info in infos] == [(1, 5), (2, 5), (3, 5)]
    assert len({info["pv"][0] for info in infos}) == 3
    assert infos[0]["score"].relative >= infos[2]["score"].relative
    assert engine.analyse(board, Limit(nodes=3000))["nodes"] <= 3100

    only = Move.from_uci("f2f3")
    assert engine.play(board, Limit(depth=3), root_moves=[only]).move == only
    for limit in [Limit(time=0.01), Limit(depth=0), Limit(white_clock=0.1, white_inc=0.01, remaining_moves=0)]:
        assert Engine(threads=2).play(board, limit).move in board.legal_moves
    assert board == Board()


def test_a_search_repeats_after_clear():
    engine = Engine()
    first = engine.analyse(Board(), Limit(depth=6))
    engine.clear()
    second = engine.analyse(Board(), Limit(depth=6))
    assert (first["nodes"], first["pv"]) == (second["nodes"], second["pv"])


def test_a_low_level_looks_at_few_positions_and_varies():
    engine = Engine(level=-20)
    results = [engine.play(Board(), Limit(depth=10)) for _ in range(40)]
    assert max(result.info["depth"] for result in results) < 3
    assert len({result.move for result in results}) > 1


def test_a_finished_game_scores_its_result(finished_board):
    result = Engine().play(finished_board, Limit())
    assert (result.move, result.ponder) == (None, None)
    expected = {"1-0": MateGiven, "0-1": Mate(0), "1/2-1/2": Cp(0)}
    assert result.info["score"].white() == expected[finished_board.result()]


def test_tables_are_used_and_a_damaged_one_is_named(repository, tmp_path):
    board = Board("k5/6/6/6/6/6/6/5K w")
    table = tmp_path / "KvK.xtb"
    shutil.copy(repository / "tests/samples/endgames/v1/KvK.xtb", table)
    info = Engine(tablebase=tmp_path).analyse(board, Limit(depth=1))
    assert info["tbhits"] > 0
    assert info["score"].is_mate()
    assert not Engine().analyse(board, Limit(depth=1))["score"].is_mate()

    table.write_bytes(table.read_bytes()[:-5])
    with pytest.raises(ValueError, match=r"KvK\.xtb"):
        Engine(tablebase=tmp_path).analyse(board, Limit(depth=1))


def test_another_network_searches_differently(repository):
    other = Engine(network=repository / "tests/samples/training/v3.nnue")
    assert other.analyse(Board(), Limit(depth=5))["nodes"] != Engine().analyse(Board(), Limit(depth=5))["nodes"]


@pytest.mark.parametrize("name", ["search", "perft"])
def test_ctrl_c_stops_endless_work(name):
    engine = Engine()
    work = {"search": lambda: engine.analyse(Board(), Limit()), "perft": lambda: crossroads.perft(Board(), 15)}[name]
    # The timer's thread can interrupt the work only if the work has released the GIL.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        work()
    assert engine.play(Board(), Limit(depth=2)).move in Board().legal_moves


def test_threads_can_share_an_engine_and_a_board():
    engine = Engine()
    board = Board()
    with ThreadPoolExecutor(4) as pool:
        depths = pool.map(lambda depth: engine.analyse(board, Limit(depth=depth))["depth"], range(1, 7))
    assert list(depths) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"threads": 0}, "threads must be from 1 to 512"),
        ({"hash": -1}, "hash must be"),
        ({"level": 21}, "level must be from -20 to 20"),
        ({"tablebase": "no-such-folder"}, "no-such-folder"),
        ({"network": __file__}, "not a Crossroads network"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(ValueError, match=words):
        Engine(**options)


@pytest.mark.parametrize(
    ("limit", "arguments", "words"),
    [
        (Limit(time=float("nan")), {}, "time must be"),
        (Limit(time=-1), {}, "time must be"),
        (Limit(depth=-1), {}, "depth must be"),
        (Limit(nodes=10**30), {}, "nodes must be"),
        (Limit(black_clock=1), {}, "White is to move"),
        (Limit(depth=1), {"multipv": 0}, "multipv must be"),
        (Limit(depth=1), {"root_moves": []}, "root_moves is empty"),
        (Limit(depth=1), {"root_moves": [Move.from_uci("d2d5")]}, "d2d5"),
    ],
)
def test_bad_searches(limit, arguments, words):
    with pytest.raises(ValueError, match=words):
        Engine().analyse(Board(), limit, **arguments)


def test_the_largest_limits_are_safe():
    most = 2**32 - 1
    limit = Limit(1e19, most, 2000, most, white_clock=1e19, white_inc=1e19, remaining_moves=most)
    assert Engine().play(Board(), limit).move in Board().legal_moves


def test_scores_behave_as_python_chess_s_do():
    def scores(module):
        losses = [module.Mate(0), module.Mate(-1), module.Mate(-5)]
        wins = [module.Mate(5), module.Mate(1), module.MateGiven]
        return [*losses, module.Cp(-30), module.Cp(0), module.Cp(200), *wins]

    def describe(score):
        return str(score), repr(-score), score.is_mate(), score.mate(), score.score(), score.score(mate_score=1000)

    ours = scores(crossroads.engine)
    assert [describe(score) for score in ours] == [describe(score) for score in scores(chess.engine)]
    assert sorted(reversed(ours)) == ours
    assert [ours[0].wdl(), Cp(0).wdl(), ours[-1].wdl()] == [(0, 0, 1000), (0, 1000, 0), (1000, 0, 0)]
