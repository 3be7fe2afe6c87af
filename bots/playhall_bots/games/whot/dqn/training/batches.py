"""Operations on a batch of games that are quick on both a CPU and a GPU."""

import torch
from torch import Tensor


def keep_freed_memory() -> None:
    """Stop glibc from returning each step's temporaries, whose page faults halve a CPU's speed.

    Freeing one large block raises its thresholds: see M_MMAP_THRESHOLD in mallopt(3).
    """
    torch.empty(31 * 2**20, dtype=torch.uint8)


def rows_with(wanted: Tensor) -> Tensor | slice:
    """Rows that include those wanted. To pick out only them would make a GPU wait."""
    return slice(None) if wanted.is_cuda else wanted.nonzero()[:, 0]


def pick_each(source: Tensor, chosen: Tensor) -> Tensor:
    """`source[game, chosen[game]]` for each game, several times quicker than indexing."""
    starts = torch.arange(0, source.shape[:2].numel(), source.shape[1], device=source.device)
    rows = (chosen.view(len(source), -1) + starts[:, None]).flatten()
    return source.flatten(0, 1).index_select(0, rows).view(*chosen.shape, *source.shape[2:])


def shuffled(chosen: Tensor) -> Tensor:
    """[game, card]: numbers the chosen cards from 0 at random, and the others after them."""
    cards = (torch.rand(chosen.shape, device=chosen.device) + 2 * ~chosen).argsort(1)
    numbers = torch.arange(chosen.shape[1], device=chosen.device).expand_as(cards)
    return torch.empty_like(cards).scatter_(1, cards, numbers)


def assign(state: Tensor, rows: Tensor | slice, wanted: Tensor, value: Tensor) -> None:
    """Set those of `state[rows]` that are wanted."""
    wanted = wanted.view(-1, *[1] * (state.dim() - 1))
    state[rows] = torch.where(wanted, value.to(state.dtype), state[rows])
