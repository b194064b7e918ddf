"""A network in the engine's integers, and its file: see docs/training.md."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from library import DEVICE

PLACEMENTS, TACTICS, STAGES, OUTPUTS = 864, 2240, 4, 16
HIDDEN_ONE, OUTPUT_ONE, VALUE_PER_LOGIT = 255, 64, 200

MAGIC = b"XROADS-NNUE\n"
HEADER = struct.Struct("<12s5I32x")
STAGES_BY_VERSION = {2: 1, 3: STAGES}


@dataclass
class Network:
    # By the stage of the viewer's king, or one set for all.
    placements: Tensor
    tactics: Tensor
    hidden_biases: Tensor
    # Two rows for each output, mover first.
    outputs: Tensor
    output_biases: Tensor

    @property
    def hidden(self) -> int:
        return self.tactics.shape[1]

    @staticmethod
    def read(path: Path) -> "Network":
        file = path.read_bytes()
        magic, version, _, hidden, _, checksum = HEADER.unpack_from(file.ljust(HEADER.size))
        if magic != MAGIC or version not in STAGES_BY_VERSION or zlib.crc32(file[HEADER.size :]) != checksum:
            raise ValueError(f"{path}: not a whole Crossroads network of version 2 or 3")
        body = torch.frombuffer(bytearray(file[HEADER.size :]), dtype=torch.int16).to(DEVICE)
        heights = [STAGES_BY_VERSION[version] * PLACEMENTS, TACTICS, 1, 2 * OUTPUTS]
        placements, tactics, biases, outputs = body[: -2 * OUTPUTS].view(-1, hidden).split(heights)
        placements = placements.view(-1, PLACEMENTS, hidden)
        return Network(placements, tactics, biases, outputs, body[-2 * OUTPUTS :].view(torch.int32))

    def write(self, path: Path) -> None:
        stages = len(self.placements)
        version = next(version for version, count in STAGES_BY_VERSION.items() if count == stages)
        body = self.body(stages, self.hidden).cpu().numpy().tobytes()
        header = HEADER.pack(MAGIC, version, stages * PLACEMENTS + TACTICS, self.hidden, OUTPUTS, zlib.crc32(body))
        with path.open("xb") as file:
            file.write(header + body)

    def body(self, stages: int, hidden: int) -> Tensor:
        """The file after its header, for a shape that is no smaller. The scores are the same."""
        rows = torch.cat([*self.placements.expand(stages, -1, -1), self.tactics, self.hidden_biases, self.outputs])
        rows = torch.nn.functional.pad(rows, (0, hidden - self.hidden))
        return torch.cat([rows.flatten(), self.output_biases.view(torch.int16)])
