"""Replaying a step as one CUDA graph, since launching its small kernels costs more than they do."""

from collections.abc import Callable

import torch

_WARM_UP_CALLS = 3


class CudaGraphStep:
    """Calls `step`, which must work in place on fixed shapes and never copy to the host."""

    def __init__(self, step: Callable[[], None], device: torch.device) -> None:
        self._step = step
        self._cuda = device.type == "cuda"
        self._calls = 0
        self._graph: torch.cuda.CUDAGraph | None = None

    def __call__(self) -> None:
        self._calls += 1
        if not self._cuda or self._calls <= _WARM_UP_CALLS:
            self._step()
            return
        if self._graph is None:
            self._graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self._graph):
                self._step()
        self._graph.replay()
