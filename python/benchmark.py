"""Times random play through `Board` against pyffish, and through `Batch` against PettingZoo's chess.

Every contestant plays random games on one core, and is timed in processor time. They take turns, and each one's median
round counts. Besides this package it needs pyffish, pettingzoo, chess and pygame-ce.
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyffish
from pettingzoo.classic.chess import chess as pettingzoo_chess

import crossroads
from crossroads.learning import ACTIONS, Batch

VARIANT_FILE = Path(__file__).parent.parent / "contrib" / "fairy-stockfish" / "crossroads.ini"

# A contestant plays for ever, and now and then yields the number of steps that it has made since the last time.
Contestant = Iterator[int]


def play_pyffish() -> Contestant:
    """Makes the fewest calls that a step needs, so it does not ask about repetition or the fifty-move count."""
    pyffish.load_variant_config(VARIANT_FILE.read_text(encoding="utf-8"))
    fen = crossroads.STARTING_FEN
    while True:
        moves = pyffish.legal_moves("crossroads", fen, [])
        if moves:
            fen = pyffish.get_fen("crossroads", fen, [random.choice(moves)])
            yield 1
        else:
            fen = crossroads.STARTING_FEN


def play_board() -> Contestant:
    while True:
        board = crossroads.Board()
        while not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
        yield board.ply()


def play_pettingzoo_chess() -> Contestant:
    env = pettingzoo_chess.env()  # type: ignore[no-untyped-call]
    env.reset()
    while True:
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
        else:
            env.step(random.choice(np.flatnonzero(observation["action_mask"])))
            yield 1


def play_batch(size: int) -> Contestant:
    """Times the batch alone: it makes every observation and mask, and also draws the actions."""
    batch = Batch(size, seed=0)
    while True:
        batch.step(batch.random_actions())
        yield size


def play_batch_from_masks(size: int) -> Contestant:
    """Chooses the actions from the masks with NumPy, as the contestant for PettingZoo does."""
    rng = np.random.default_rng(0)
    batch = Batch(size)
    row_starts = np.arange(size + 1) * ACTIONS
    step = batch.reset()
    while True:
        legal = np.flatnonzero(step.masks)
        bounds = np.searchsorted(legal, row_starts)
        step = batch.step(legal[rng.integers(bounds[:-1], bounds[1:])] % ACTIONS)
        yield size


def steps_per_second(contestant: Contestant, seconds: float) -> float:
    steps = 0
    start = time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        steps += next(contestant)
    return steps / elapsed


def compare(contestants: dict[str, Contestant], rounds: int, seconds: float) -> None:
    """Prints each contestant's speed, and how many times the first one's that is."""
    for contestant in contestants.values():
        next(contestant)
    speeds: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, contestant in contestants.items():
            speeds[name].append(steps_per_second(contestant, seconds))
    medians = [statistics.median(samples) for samples in speeds.values()]
    for name, median in zip(contestants, medians, strict=True):
        print(f"{name:20} {median:12,.0f} steps/s {median / medians[0]:8,.0f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=2, help="for each contestant in each round")
    parser.add_argument("--size", type=int, default=256, help="the number of games in the batch")
    args = parser.parse_args()

    random.seed(0)
    compare({"pyffish": play_pyffish(), "Board": play_board()}, args.rounds, args.seconds)
    environments = {
        "PettingZoo's chess": play_pettingzoo_chess(),
        "Batch": play_batch(args.size),
        "Batch, from masks": play_batch_from_masks(args.size),
    }
    compare(environments, args.rounds, args.seconds)


if __name__ == "__main__":
    main()
