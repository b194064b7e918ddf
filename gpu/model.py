"""The network in floating point. Its inputs are a dense matrix, which tensor cores multiply faster than rows add up."""

import torch
from torch import Tensor, nn

from library import DEVICE, HAS_GPU, launch, zeros
from network import HIDDEN_ONE, OUTPUT_ONE, OUTPUTS, PLACEMENTS, STAGES, TACTICS, Network

PRECISION = torch.float16 if HAS_GPU else torch.float32
MAX_OUTPUT_WEIGHT = 127 / OUTPUT_ONE


def uniform(*shape: int, middle: float = 0, spread: float = 0) -> nn.Parameter:
    return nn.Parameter(middle + spread * (2 * torch.rand(shape, device=DEVICE) - 1))


def counted(inputs: Tensor, present: Tensor, width: int) -> Tensor:
    """How often each input occurs in each row."""
    # The absent ones add nothing, and to different columns so that none waits for another.
    columns = torch.where(present, inputs, torch.arange(inputs.shape[-1], device=DEVICE))
    return zeros(*inputs.shape[:-1], width, dtype=PRECISION).scatter_add_(-1, columns, present.to(PRECISION))


class Model(nn.Module):
    """The stages share most of each weight, and so do the outputs, so that the rare ones learn from every position."""

    def __init__(self, hidden: int, stages: int) -> None:
        super().__init__()
        self.shared_placements = uniform(PLACEMENTS, hidden, spread=0.05)
        self.placements = uniform(stages, PLACEMENTS, hidden)
        self.tactics = uniform(TACTICS, hidden)
        # A unit that starts below zero has no gradient.
        self.hidden_biases = uniform(1, hidden, middle=0.2, spread=0.1)
        self.shared_outputs = uniform(2, hidden, spread=2 / hidden**0.5)
        self.outputs = uniform(OUTPUTS, 2, hidden)
        self.output_biases = uniform(OUTPUTS)

    def output_weights(self) -> Tensor:
        return (self.outputs + self.shared_outputs).clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT)

    def activations(self, samples: Tensor) -> tuple[Tensor, Tensor]:
        """Both sides' hidden layers, mover first, and which output each sample uses."""
        inputs, output = zeros(len(samples), 4, 32, dtype=torch.int64), zeros(len(samples), 1, dtype=torch.int64)
        launch("encode", len(samples), samples, inputs, output)
        placed, tactical = inputs[:, :2], inputs[:, 2:].flatten(1) - STAGES * PLACEMENTS
        weights = (self.placements + self.shared_placements).flatten(0, 1).to(PRECISION)
        placements = counted(placed % len(weights), placed >= 0, len(weights)).flatten(0, 1)
        sums = torch.addmm(self.hidden_biases[0].to(PRECISION), placements, weights)
        ours, theirs = sums.view(len(samples), 2, -1).unbind(1)
        ours = torch.addmm(ours, counted(tactical, tactical >= 0, TACTICS), self.tactics.to(PRECISION))
        clipped = nn.functional.hardtanh(torch.cat([ours, theirs], dim=1), 0, 1)
        return clipped * clipped, output

    def forward(self, samples: Tensor) -> Tensor:
        """The logit of each mover's expected points."""
        activations, output = self.activations(samples)
        logits = activations @ self.output_weights().flatten(1).to(PRECISION).T
        return (logits.float() + self.output_biases).gather(1, output).squeeze(1)

    @torch.no_grad()
    def inherit(self, network: Network) -> None:
        """Takes over a network that is no larger. Any other units start with no say, so the scores are its own."""
        if network.hidden > self.tactics.shape[1] or len(network.placements) > len(self.placements):
            raise ValueError("the network to start from is larger than the one to train")
        units = slice(network.hidden)
        placements, outputs = network.placements / HIDDEN_ONE, network.outputs.view(OUTPUTS, 2, -1) / OUTPUT_ONE
        self.shared_placements[:, units] = placements.mean(0)
        self.placements[..., units] = placements - placements.mean(0)
        self.tactics[:, units] = network.tactics / HIDDEN_ONE
        self.hidden_biases[:, units] = network.hidden_biases / HIDDEN_ONE
        self.shared_outputs.zero_()[:, units] = outputs.mean(0)
        self.outputs[..., units] = outputs - outputs.mean(0)
        self.output_biases.copy_(network.output_biases / (HIDDEN_ONE * OUTPUT_ONE))

    @torch.no_grad()
    def quantize(self) -> Network:
        if not all(weights.isfinite().all() for weights in self.parameters()):
            raise ValueError("the weights are no longer finite: lower the learning rate")
        hidden_layer = [self.placements + self.shared_placements, self.tactics, self.hidden_biases]
        placements, tactics, biases = ((weights * HIDDEN_ONE).round().short() for weights in hidden_layer)
        outputs = (self.output_weights().flatten(0, 1) * OUTPUT_ONE).round().short()
        output_biases = (self.output_biases * HIDDEN_ONE * OUTPUT_ONE).round().int()
        return Network(placements, tactics, biases, outputs, output_biases)
