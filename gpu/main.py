"""Self-play, training and matches on an NVIDIA GPU, with the engine's own files. See docs/gpu.md."""

import argparse
import sys
import time
from pathlib import Path

import torch
from torch import Tensor

import games
import samples
import trainer
from library import HAS_GPU
from model import Model
from network import STAGES, Network

# One position in this many is held out for validation.
HELD_OUT = 100


def new_model(flags: argparse.Namespace) -> Model:
    model = Model(flags.hidden, STAGES if flags.stages else 1)
    if flags.start:
        model.inherit(Network.read(flags.start))
    return model


def fit(model: Model, parts: list[Tensor], flags: argparse.Namespace) -> str:
    """Trains on all but the first positions, and says how well those are predicted."""
    data = torch.cat(parts)
    targets, held = samples.targets(data, flags.td_lambda, flags.result_weight), len(parts[0]) // HELD_OUT + 1
    trainer.train(model, data[held:], targets[held:], flags.epochs, flags.learning_rate, flags.weight_decay)
    return f"validation loss {trainer.mean_loss(model, data[:held], targets[:held]):.6f} after {len(data)} positions"


def train(flags: argparse.Namespace) -> None:
    if flags.output.exists():
        raise ValueError(f"{flags.output} already exists")
    model = new_model(flags)
    print(fit(model, [samples.read(path) for path in flags.data], flags))
    model.quantize().write(flags.output)


def learn(flags: argparse.Namespace) -> None:
    """Round `n` leaves `n.data` and `n.nnue` in the folder, and a later run goes on from the last network there."""
    flags.folder.mkdir(parents=True, exist_ok=True)
    first = next(number for number in range(1, sys.maxsize) if not (flags.folder / f"{number}.nnue").exists())
    if first > 1:
        flags.start = flags.folder / f"{first - 1}.nnue"
    model = new_model(flags)
    window = [samples.read(flags.folder / f"{number}.data") for number in range(first - 1, 0, -1)[: flags.window]]
    for number in range(first, flags.rounds + 1):
        began, path = time.monotonic(), flags.folder / f"{number}.data"
        if not path.exists():
            played = games.self_play(model.quantize(), flags.positions, flags.nodes, window[0] if window else None)
            samples.write(path, played.samples)
            seconds = time.monotonic() - began
            print(f"round {number}: {len(played.samples)} positions and {played.nodes} nodes in {seconds:.0f} s")
        window = [samples.read(path), *window][: flags.window]
        print(f"round {number}: {fit(model, window, flags)}, {time.monotonic() - began:.0f} s in all", flush=True)
        model.quantize().write(path.with_suffix(".nnue"))


def match(flags: argparse.Namespace) -> None:
    print(games.describe(games.match(Network.read(flags.first), Network.read(flags.second), flags.pairs, flags.nodes)))


def positive(text: str) -> int:
    if not 0 < (number := int(text)) < 2**30:
        raise ValueError(text)
    return number


def parser() -> argparse.ArgumentParser:
    playing, training = argparse.ArgumentParser(add_help=False), argparse.ArgumentParser(add_help=False)
    playing.add_argument("--nodes", type=positive, default=600, help="no deeper iteration starts after this many")
    training.add_argument("--hidden", type=positive, default=256, help="units in the hidden layer")
    training.add_argument("--stages", action="store_true", help="give each stage of the king its own placements")
    training.add_argument("--epochs", type=positive, default=3, help="passes over the data")
    training.add_argument("--learning-rate", type=float, default=0.001)
    training.add_argument("--weight-decay", type=float, default=0.05)
    training.add_argument("--td-lambda", type=float, default=0.6, help="the share of a score that is the next one's")
    training.add_argument("--result-weight", type=float, default=0.0, help="the share that is the game's result")

    root = argparse.ArgumentParser(description=__doc__)
    commands = root.add_subparsers(required=True)
    command = commands.add_parser("learn", parents=[playing, training], help="play and train by turns")
    command.add_argument("folder", type=Path)
    command.add_argument("--from", dest="start", type=Path, required=True, help="the network that plays first")
    command.add_argument("--rounds", type=positive, default=10, help="stop when the folder holds this many")
    command.add_argument("--positions", type=positive, default=10_000_000, help="in each round")
    command.add_argument("--window", type=positive, default=8, help="the latest rounds to train on")
    command.set_defaults(run=learn)
    command = commands.add_parser("train", parents=[training], help="train a network on data files")
    command.add_argument("data", type=Path, nargs="+")
    command.add_argument("--from", dest="start", type=Path, help="a network to start from")
    command.add_argument("--output", type=Path, required=True)
    command.set_defaults(run=train)
    command = commands.add_parser("match", parents=[playing], help="compare two networks at equal nodes")
    command.add_argument("first", type=Path)
    command.add_argument("second", type=Path)
    command.add_argument("--pairs", type=positive, default=4000)
    command.set_defaults(run=match)
    return root


if __name__ == "__main__":
    flags = parser().parse_args()
    if not HAS_GPU:
        sys.exit("error: PyTorch finds no NVIDIA GPU. `crossroads datagen` and `crossroads train` need none")
    try:
        flags.run(flags)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
