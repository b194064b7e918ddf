import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import crossroads.pettingzoo
from crossroads import BLACK, WHITE, Board, IllegalMoveError, learning
from crossroads.learning import Batch


def seen_by(color, square):
    return square if color == WHITE else 47 - square


def expected_observation(board, color):
    """The planes as the manual describes them."""
    planes = np.zeros((20, 48), np.uint8)
    for square, piece in board.piece_map().items():
        planes[piece.piece_type - 1 + (0 if piece.color == color else 9), seen_by(color, square)] = 1
    planes[18] = board.is_repetition(2) + board.is_repetition(3)
    planes[19] = board.halfmove_clock
    return planes.reshape(20, 8, 6)


def legal_actions(board):
    turn = board.turn
    return {48 * seen_by(turn, move.from_square) + seen_by(turn, move.to_square): move for move in board.legal_moves}


def reward(outcome, color):
    if outcome is None or outcome.winner is None:
        return 0
    return 1 if outcome.winner == color else -1


def test_a_batch_plays_as_boards_do():
    batch = Batch(8, seed=1)
    boards = [Board() for _ in range(len(batch))]
    step = batch.reset()
    finished = promotions = 0
    for _ in range(600):
        actions = batch.random_actions()
        before, step = step, batch.step(actions)
        for index, board in enumerate(boards):
            mover = board.turn
            moves = legal_actions(board)
            assert np.array_equal(before.observations[index], expected_observation(board, mover))
            assert np.flatnonzero(before.masks[index]).tolist() == sorted(moves)
            assert before.turns[index] == mover
            board.push(moves[actions[index]])
            promotions += board.peek().promotion is not None
            outcome = board.outcome()
            assert step.endings[index] == (outcome.termination if outcome else 0)
            assert step.rewards[index] == reward(outcome, mover)
            if outcome:
                finished += 1
                board.reset()
    assert finished > 5
    assert promotions > 0
    assert batch.board(-1).move_stack == boards[-1].move_stack


def test_a_batch_knows_the_five_endings(ending):
    fen, moves, outcome = ending
    batch = Batch(1, fen=fen)
    for uci in moves:
        board = batch.board(0)
        step = batch.step([learning.move_to_action(board, board.parse_uci(uci))])
        assert np.array_equal(step.observations[0], expected_observation(batch.board(0), batch.board(0).turn))
    assert (step.endings[0], step.rewards[0]) == (outcome.termination, reward(outcome, board.turn))
    assert batch.board(0) == Board(fen)
    assert not batch.reset().endings.any()


def test_a_seed_repeats_the_random_actions():
    first, again, other = (Batch(50, seed=seed).random_actions().tolist() for seed in [1, 1, 2])
    assert first == again != other


@pytest.mark.parametrize("bad", [0, -1, 2304])
def test_an_illegal_action_moves_no_game(bad):
    batch = Batch(2)
    with pytest.raises(IllegalMoveError, match=f"game 1: action {bad} is illegal"):
        batch.step([batch.random_actions()[0], bad])
    assert batch.board(0) == Board()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Batch(0), "size must be"),
        (lambda: Batch(10**12), "size must be"),
        (lambda: Batch(1, fen="4K1/6/k5/6/6/6/6/6 b"), "already over: 1-0 race"),
        (lambda: Batch(2).step([453]), "2 games need as many actions, not 1"),
        (lambda: Batch(1).step([453.5]), "integers"),
        (lambda: Batch(1).step([[453]]), "one row"),
        (lambda: learning.action_to_move(Board(), 0), "action 0 is illegal"),
        (lambda: crossroads.pettingzoo.env(fen="4K1/6/k5/6/6/6/6/6 b"), "already over"),
        (lambda: crossroads.pettingzoo.env(render_mode="rgb_array"), "render_mode"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(ValueError, match=words):
        call()


# PettingZoo warns about any observation that is a dictionary with a mask, except in its own games.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent")
def test_pettingzoo_s_own_tests():
    api_test(crossroads.pettingzoo.env(), num_cycles=1000)
    seed_test(crossroads.pettingzoo.env)


def test_the_environment_rewards_both_agents(ending):
    fen, moves, outcome = ending
    env = crossroads.pettingzoo.env(fen=fen, render_mode="ansi")
    env.reset()
    board = env.unwrapped.board
    for uci in moves:
        assert not env.observe("player_1" if board.turn == WHITE else "player_0")["action_mask"].any()
        env.step(learning.move_to_action(board, board.parse_uci(uci)))
    assert env.render() == str(board)

    rewards = {}
    for agent in env.agent_iter():
        color = agent == "player_0"
        observation, rewards[color], terminated, _, _ = env.last()
        assert terminated
        assert env.observation_space(agent).contains(observation)
        assert np.array_equal(observation["observation"], expected_observation(board, color))
        assert not observation["action_mask"].any()
        env.step(None)
    assert rewards == {WHITE: reward(outcome, WHITE), BLACK: reward(outcome, BLACK)}
