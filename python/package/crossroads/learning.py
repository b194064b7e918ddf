"""Many games at once, as NumPy arrays, and the same encoding for a single board.

An observation is `PLANES` planes of 8 ranks by 6 files. An action is `48 * origin + target`. Both are from the side of
the player, so Red sees the board turned through 180 degrees.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import (
    ACTIONS as ACTIONS,
    PLANES as PLANES,
    STARTING_FEN,
    Board,
    action_to_move as action_to_move,
    move_to_action as move_to_action,
)

OBSERVATION_SHAPE: Final = (PLANES, 8, 6)


def observation(board: Board, color: bool | None = None) -> NDArray[np.uint8]:
    """What the side `color` sees, which by default is the side to move."""
    planes = _native.observation(board, board.turn if color is None else color)
    return np.frombuffer(planes, np.uint8).reshape(OBSERVATION_SHAPE)


def action_mask(board: Board) -> NDArray[np.bool_]:
    """Whether each action is legal. A finished game has no legal action."""
    return np.frombuffer(_native.action_mask(board), np.bool_)


class Step(NamedTuple):
    """The state of a batch, with a row for each game. The arrays are new, so they can be kept or changed."""

    observations: NDArray[np.uint8]
    """What the side to move sees."""
    masks: NDArray[np.bool_]
    """Whether each action is legal."""
    rewards: NDArray[np.float32]
    """1 if the move just made has won its game, -1 if it has lost it, and otherwise 0."""
    endings: NDArray[np.uint8]
    """The `Termination` that the move has brought about, or 0 if the game goes on."""
    turns: NDArray[np.bool_]
    """Whether White is to move."""


class Batch:
    """`size` games that start from `fen` and step together. `seed` is for `random_actions`.

    A game that ends starts again at once. That step has the old game's reward and ending, and the new game's
    observation, mask and turn.
    """

    def __init__(self, size: int, *, fen: str = STARTING_FEN, seed: int | None = None) -> None:
        self._games = _native.Batch(size, fen, seed)

    def __len__(self) -> int:
        return len(self._games)

    def reset(self) -> Step:
        """Starts every game again."""
        self._games.reset()
        return self._state()

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game. If any is illegal, this raises `IllegalMoveError` and plays none."""
        array = np.asarray(actions)
        if array.ndim != 1 or array.dtype.kind not in "iu":
            raise ValueError(f"actions must be one row of integers, not {array.dtype} in the shape {array.shape}")
        self._games.step(array.astype(np.int64, copy=False).tobytes())
        return self._state()

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, drawn uniformly."""
        return np.frombuffer(self._games.random_actions(), np.int64)

    def board(self, index: int) -> Board:
        """A copy of one game, with its moves so far."""
        return self._games.board(range(len(self))[index])

    def _state(self) -> Step:
        games = self._games
        return Step(
            observations=np.frombuffer(games.observations(), np.uint8).reshape(-1, *OBSERVATION_SHAPE),
            masks=np.frombuffer(games.masks(), np.bool_).reshape(-1, ACTIONS),
            rewards=np.frombuffer(games.rewards(), np.float32),
            endings=np.frombuffer(games.endings(), np.uint8),
            turns=np.frombuffer(games.turns(), np.bool_),
        )
