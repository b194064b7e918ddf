"""AdamW on the squared error of the expected points, with a step size that falls in a straight line to zero."""

from collections.abc import Callable

import torch
from torch import Tensor

from library import DEVICE, HAS_GPU
from model import Model

BATCH = 16384


def summed_loss(model: Model, samples: Tensor, targets: Tensor) -> Tensor:
    # A mean would make the gradients too small for half precision.
    return (torch.sigmoid(model(samples)) - targets).square().sum()


@torch.no_grad()
def mean_loss(model: Model, samples: Tensor, targets: Tensor) -> float:
    batches = zip(samples.split(BATCH), targets.split(BATCH), strict=True)
    return float(sum(summed_loss(model, *batch) for batch in batches)) / len(samples)


def recorded(step: Callable[[], None]) -> Callable[[], None]:
    """Records `step` as a CUDA graph, since starting its kernels one by one takes longer than they run."""
    if not HAS_GPU:
        return step
    # A first run allocates what the optimiser remembers, which must not be part of the graph.
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()  # type: ignore[no-untyped-call]
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        step()
    with torch.cuda.graph(graph, stream=stream):
        step()
    return graph.replay


def train(model: Model, samples: Tensor, targets: Tensor, epochs: int, rate: float, weight_decay: float) -> None:
    size = min(BATCH, len(samples))
    chosen, step_size = torch.arange(size, device=DEVICE), torch.zeros((), device=DEVICE)
    optimiser = torch.optim.AdamW(
        model.parameters(), step_size, eps=1e-4, weight_decay=weight_decay, fused=True, capturable=HAS_GPU
    )

    def step() -> None:
        optimiser.zero_grad()
        summed_loss(model, samples[chosen], targets[chosen]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()

    run, batches = recorded(step), len(samples) // size
    steps = epochs * batches
    for epoch in range(epochs):
        order = torch.randperm(len(samples), device=DEVICE)
        for index in range(batches):
            done = epoch * batches + index
            chosen.copy_(order[index * size :][:size])
            # Adam's first steps are all of full length, and would undo what an inherited network knows.
            step_size.fill_(rate * min(1 - done / steps, 20 * (done + 1) / steps))
            run()
