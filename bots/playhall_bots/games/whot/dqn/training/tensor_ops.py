"""Tensor operations on a batch of games that are quick on both a CPU and a GPU."""

import torch
from torch import Tensor


def keep_freed_memory() -> None:
    """Stop glibc from returning each step's temporaries, whose page faults halve a CPU's speed.

    Freeing one large block raises its thresholds: see M_MMAP_THRESHOLD in mallopt(3).
    """
    torch.empty(31 * 2**20, dtype=torch.uint8)


def rows_with(wanted: Tensor) -> Tensor | slice:
    """Return the wanted rows, or all rows on a GPU, where selecting them would force a sync."""
    return slice(None) if wanted.is_cuda else wanted.nonzero()[:, 0]


def pick_each(source: Tensor, chosen: Tensor) -> Tensor:
    """Return `source[game, chosen[game]]` for each game, several times quicker than indexing."""
    starts = torch.arange(0, source.shape[:2].numel(), source.shape[1], device=source.device)
    rows = (chosen.view(len(source), -1) + starts[:, None]).flatten()
    return source.flatten(0, 1).index_select(0, rows).view(*chosen.shape, *source.shape[2:])


def shuffled(chosen: Tensor) -> Tensor:
    """Number the chosen cards from 0 in random order, and the others after them: [game, card]."""
    cards = (torch.rand(chosen.shape, device=chosen.device) + 2 * ~chosen).argsort(1)
    numbers = torch.arange(chosen.shape[1], device=chosen.device).expand_as(cards)
    return torch.empty_like(cards).scatter_(1, cards, numbers)


def assign(state: Tensor, rows: Tensor | slice, wanted: Tensor, value: Tensor) -> None:
    """Assign `value` to the wanted rows of `state[rows]`."""
    wanted = wanted.view(-1, *[1] * (state.dim() - 1))
    state[rows] = torch.where(wanted, value.to(state.dtype), state[rows])
