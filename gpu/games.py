"""Self-play and matches: which games to play, and what came of them."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

from library import DEVICE, UNIT_STEP, build, launch, resident_warps, zeros
from network import STAGES, Network
from samples import SAMPLE_SIZE, from_board, material, values

START = "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB"
OPENING_PLIES, RESTART_PLIES = range(6, 12), range(2, 6)
# Match openings are up to eight plies long, so nothing that early is kept.
FIRST_KEPT_PLY = 9
# The share of the games that start from a level position of an earlier one, and the pieces and value of those.
RESTART_SHARE, RESTART_PIECES, LEVEL = 0.6, range(5, 23), 300
# The share of the games that stop once decided, and the value at which they are.
STOPPED_SHARE, DECIDED, NEVER = 0.75, 900, 10_000
# Games are planned for this few positions each, so that they do not run out.
POSITIONS_PER_GAME = 5
ONE_PLAYER, DROPPED = -1, -1


@dataclass
class Played:
    samples: Tensor
    # For White, by game, or DROPPED.
    half_points: Tensor
    nodes: int


def play(networks: list[Network], starts: Tensor, plans: list[Tensor], nodes: int, capacity: int) -> Played:
    """Plays until the games or the room for samples run out. `plans` are the fields of `Plan` in game.cuh."""
    hidden = math.ceil(max(network.hidden for network in networks) / UNIT_STEP) * UNIT_STEP
    weights, warps = torch.cat([network.body(STAGES, hidden) for network in networks]), resident_warps(hidden)
    workspaces = zeros(warps, build(hidden).workspace_size(), dtype=torch.uint8)
    counters, outcomes, samples = zeros(2), zeros(len(starts), 3), zeros(capacity, SAMPLE_SIZE, dtype=torch.uint8)
    outcomes[:, 0] = DROPPED
    games = (starts, torch.stack(plans, dim=1).int(), len(starts))
    launch("play", warps, weights, *games, nodes, workspaces, counters, outcomes, samples, capacity, hidden=hidden)
    return Played(samples[: int(counters[1])], outcomes[:, 0], int(outcomes[:, 2].sum()))


def draw(choices: range, count: int) -> Tensor:
    return torch.randint(choices.start, choices.stop, (count,), device=DEVICE)


def chance(share: float, count: int) -> Tensor:
    return torch.rand(count, device=DEVICE) < share


def level_positions(earlier: Tensor, count: int) -> Tensor | None:
    """Draws each number of pieces equally often: most games are decided while the board is still full."""
    counts = material(earlier)
    pieces = 2 + sum((counts >> shift & 15 for shift in range(0, 28, 4)), zeros(1)).sum(dim=1)
    # Only the first position after a capture is taken, or a long draw would crowd out all else.
    fresh = (pieces < pieces.roll(1)) & (values(earlier).abs() <= LEVEL)
    [found] = torch.where(fresh & (pieces >= RESTART_PIECES.start) & (pieces < RESTART_PIECES.stop))
    if len(found) == 0:
        return None
    rarity = 1 / pieces[found].bincount()[pieces[found]]
    return earlier[found[torch.multinomial(rarity, count, replacement=True)]]


def self_play(network: Network, positions: int, nodes: int, earlier: Tensor | None) -> Played:
    """Plays from random openings, and from random moves after positions of `earlier`."""
    games = math.ceil(positions / POSITIONS_PER_GAME)
    starts, restarted = from_board(START).repeat(games, 1), chance(0, games)
    if earlier is not None and (level := level_positions(earlier, games)) is not None:
        restarted = chance(RESTART_SHARE, games)
        starts[restarted] = level[restarted]
    plans = [
        draw(range(2**31), games),
        torch.where(restarted, draw(RESTART_PLIES, games), draw(OPENING_PLIES, games)),
        torch.where(restarted, 0, FIRST_KEPT_PLY),
        torch.where(chance(STOPPED_SHARE, games), DECIDED, NEVER),
        zeros(games) + ONE_PLAYER,
    ]
    return play([network], starts, plans, nodes, positions)


def match(first: Network, second: Network, pairs: int, nodes: int) -> Tensor:
    """The first network's half-points in each pair of games. A pair with a lopsided opening is left out."""
    white = torch.arange(2 * pairs, device=DEVICE) % 2
    seeds, plies = (draw(choices, pairs).repeat_interleave(2) for choices in (range(2**31), OPENING_PLIES))
    never = zeros(2 * pairs) + NEVER
    starts = from_board(START).repeat(2 * pairs, 1)
    results = play([first, second], starts, [seeds, plies, never, never, white], nodes, 1).half_points.view(pairs, 2)
    results = results[(results != DROPPED).all(dim=1)]
    return results[:, 0] + 2 - results[:, 1]


def describe(pairs: Tensor) -> str:
    """A match's result in Elo, with its 95% interval."""
    scores = pairs / 4
    margin = 1.96 * scores.std(correction=0) / math.sqrt(max(len(pairs), 1))
    low, elo, high = (400 / math.log(10) * float((scores.mean() + side * margin).logit(1e-4)) for side in (-1, 0, 1))
    return f"{elo:+.0f} Elo ({low:.0f} to {high:.0f}, {2 * len(pairs)} games)"
