"""Training data: a tensor with a row of 32 bytes for each position, as in the engine's data files."""

import struct
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from library import DEVICE, launch, zeros
from network import VALUE_PER_LOGIT

HEADER = b"XROADS-DATA\n" + struct.pack("<I", 1)
SAMPLE_SIZE = 32
# The positions that a score is blended with. Later ones would have next to no share.
HORIZON = 24


def read(path: Path) -> Tensor:
    data = np.fromfile(path, np.uint8)
    if data[: len(HEADER)].tobytes() != HEADER:
        raise ValueError(f"{path}: not Crossroads training data of version 1")
    count = (len(data) - len(HEADER)) // SAMPLE_SIZE
    return torch.from_numpy(data[len(HEADER) :][: count * SAMPLE_SIZE]).view(count, SAMPLE_SIZE).to(DEVICE)


def write(path: Path, samples: Tensor) -> None:
    with path.open("xb") as file:
        file.write(HEADER)
        samples.cpu().numpy().tofile(file)


def from_board(board: str, mover: int = 0) -> Tensor:
    """One sample, from the first field of a well-formed FEN."""
    sides, kinds, count = [0, 0], 0, 0
    for rank, row in enumerate(reversed(board.split("/"))):
        for file, letter in enumerate("".join("." * int(each) if each.isdigit() else each for each in row)):
            if letter != ".":
                sides[letter.islower()] |= 1 << (8 * rank + file)
                kinds |= "POHNBCVQK".index(letter.upper()) << 4 * count
                count += 1
    packed = struct.pack("<2Q12shBB", *sides, kinds.to_bytes(12, "little"), 0, mover, 1)
    return torch.tensor([list(packed)], dtype=torch.uint8, device=DEVICE)


def values(samples: Tensor) -> Tensor:
    return samples.view(torch.int16)[:, 14]


def material(samples: Tensor) -> Tensor:
    """For each side, four bits for the number of each kind but the king. A queen counts as the pawn that it was."""
    counts = zeros(len(samples), 2)
    launch("material", len(samples), samples, counts)
    return counts


def targets(samples: Tensor, td_lambda: float, result_weight: float) -> Tensor:
    """The points that each mover should be taught to expect, by the same rule as `crossroads train`."""
    red = samples[:, 30] == 1

    def for_other_side(points: Tensor) -> Tensor:
        return torch.where(red, 1 - points, points)

    own, results = for_other_side(torch.sigmoid(values(samples) / VALUE_PER_LOGIT)), for_other_side(samples[:, 31] / 2)
    # A game goes on while it has the same winner and no piece more. A count that grows borrows the bit above it.
    counts, spare_bits = material(samples), 0x08888888
    no_gain = ((counts[:-1] | spare_bits) - counts[1:]) & spare_bits == spare_bits
    shares = td_lambda * (no_gain.all(dim=1) & (results[:-1] == results[1:]))
    blended = own.clone()
    for _ in range(HORIZON):
        blended[:-1] = own[:-1].lerp(blended[1:], shares)
    return for_other_side(blended.lerp(results, result_weight))
