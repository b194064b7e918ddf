"""Builds the kernels and calls them. Without a GPU they run on an emulator, which is good only for tests."""

import ctypes
import functools
import subprocess
import tempfile
from pathlib import Path

import torch
from torch import Tensor

HAS_GPU = torch.cuda.is_available()
DEVICE = torch.device("cuda" if HAS_GPU else "cpu")
SOURCE = Path(__file__).parent / "kernels" / "library.cu"
# The kernels take hidden layers in multiples of this. Those that use no network are the same at any width.
UNIT_STEP = 64


@functools.cache
def build(hidden: int) -> ctypes.CDLL:
    if HAS_GPU:
        command = ["nvcc", "-arch=native", "-Xcompiler=-fPIC", str(SOURCE)]
    else:
        command = ["g++", "-fPIC", "-xc++", str(SOURCE), "-lboost_context"]
    with tempfile.TemporaryDirectory() as folder:
        output = f"{folder}/{hidden}.so"
        subprocess.run([*command, "-std=c++20", "-O3", "-shared", f"-DHIDDEN={hidden}", "-o", output], check=True)
        return ctypes.CDLL(output)


def launch(kernel: str, warps: int, *arguments: Tensor | int, hidden: int = UNIT_STEP) -> None:
    """Starts a kernel on PyTorch's stream. The tensors must be contiguous, and on `DEVICE`."""
    stream = ctypes.c_void_p(torch.cuda.current_stream().cuda_stream if HAS_GPU else 0)
    words = [ctypes.c_void_p(each.data_ptr()) if isinstance(each, Tensor) else each for each in arguments]
    if error := build(hidden)[kernel](warps, stream, *words):
        raise RuntimeError(f"CUDA error {error} in {kernel}")


def resident_warps(hidden: int) -> int:
    """How many games can be in progress at once."""
    if not HAS_GPU:
        return 1
    return int(torch.cuda.get_device_properties(DEVICE).multi_processor_count * build(hidden).warps_per_processor())


def zeros(*shape: int, dtype: torch.dtype = torch.int32) -> Tensor:
    return torch.zeros(shape, dtype=dtype, device=DEVICE)
