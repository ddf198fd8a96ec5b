"""The scorer: a small network over a grid of terms by items.

In each round, terms look across the items that could explain them, items look across their terms, and both
look at the items that they are joined or akin to. So a table is scored for what it adds to its likely
partners, which no score of one table at a time can do.
"""

import torch
from torch import Tensor, nn

from assetmatch.matcher.scorer import FINALISTS, PLANS

_HEADS = 2
_FAR = 30.0


def _mlp(inputs: int, hidden: int, outputs: int, dropout: float = 0) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, hidden), nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden, outputs)
    )


class Round(nn.Module):
    def __init__(self, cell: int, state: int) -> None:
        super().__init__()
        self.term = _mlp(3 * state + 3 * cell + state, state, state)
        self.from_term, self.from_item = nn.Linear(state, cell + 1), nn.Linear(state, cell)
        self.own, self.near, self.out = nn.Linear(cell, cell), nn.Linear(cell, cell), nn.Linear(cell, cell)
        self.item = _mlp(3 * state + 2 * cell + _HEADS, 2 * state, state, 0.1)
        self.term_norm, self.item_norm = nn.LayerNorm(state), nn.LayerNorm(state)
        self.score = nn.Linear(state, 1)

    def forward(
        self, cells: Tensor, terms: Tensor, items: Tensor, kin: Tensor, score: Tensor, absent: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """`cells` is by batch, item, term and channel; `absent` is far below zero for padding."""
        weight = torch.softmax(score + absent, 1)
        flat = cells.flatten(2)
        pooled = torch.stack([weight, torch.sigmoid(score + absent)], 1) @ flat
        likely, explained = (part.reshape_as(cells[:, 0]) for part in pooled.unbind(1))
        edge = torch.zeros_like(terms[:, :1])
        before, after = torch.cat([edge, terms[:, :-1]], 1), torch.cat([terms[:, 1:], edge], 1)
        whole = terms.mean(1, keepdim=True).expand_as(terms)
        seen = [terms, before, after, whole, likely, explained, cells.amax(1)]
        terms = self.term_norm(terms + self.term(torch.cat(seen, -1)))

        # An item attends to its likely kin, or to nobody.
        reach = torch.exp((kin + (nn.functional.logsigmoid(score) + absent)[:, None, None]).clamp(max=8))
        total = reach.sum(-1, keepdim=True)
        attention = reach / (1 + total)
        halves = zip(attention.unbind(1), cells.chunk(_HEADS, -1), items.chunk(_HEADS, -1), strict=True)
        heard = [((a @ c.flatten(2)).reshape_as(c), a @ i) for a, c, i in halves]
        near_cells, near_items = (torch.cat(parts, -1) for parts in zip(*heard, strict=True))

        from_term = self.from_term(terms)
        around = from_term[:, None, :, 1:] + self.from_item(items)[:, :, None]
        cells = cells + self.out(torch.relu(self.own(cells) + self.near(near_cells) + around))
        gate = torch.sigmoid(from_term[..., 0])
        summed = (cells * (gate / torch.sqrt(1 + gate.sum(1, keepdim=True)))[:, None, :, None]).sum(2)
        leader = (weight[:, None] @ items).expand_as(items)
        seen = [items, near_items, leader, summed, cells.amax(2), torch.log1p(total[..., 0]).transpose(1, 2)]
        items = self.item_norm(items + self.item(torch.cat(seen, -1)))
        return cells, terms, items, self.score(items)[..., 0].float()


class GridScorer(nn.Module):
    """Gives each item's logit, after every round."""

    def __init__(self, sizes: list[int], cell: int = 32, state: int = 64, rounds: int = 3) -> None:
        super().__init__()
        cells, terms, items, pairs, whole = sizes
        self.term = _mlp(terms + whole, state, state, 0.15)
        self.item = _mlp(items + whole, state, state, 0.15)
        self.cell, self.cell_out = nn.Linear(cells, cell), nn.Linear(cell, cell)
        self.term_mix, self.item_mix = nn.Linear(state, 2 * cell), nn.Linear(state, cell)
        self.kin = _mlp(pairs, 16, _HEADS * rounds)
        self.first = _mlp(state + cell, cell, 1)
        self.rounds = nn.ModuleList(Round(cell, state) for _ in range(rounds))

    def trunk(
        self, cells: Tensor, terms: Tensor, items: Tensor, pairs: Tensor, whole: Tensor, real: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        terms, items = (
            layer(torch.cat([part, whole[:, None].expand(-1, part.shape[1], -1)], -1))
            for layer, part in ((self.term, terms), (self.item, items))
        )
        added, scale = self.term_mix(terms)[:, None].chunk(2, -1)
        mixed = torch.addcmul(added, scale, self.item_mix(items)[:, :, None])
        cells = self.cell_out(torch.relu(self.cell(cells.transpose(1, 2)) + mixed))
        absent = (real - 1) * _FAR
        scores = [self.first(torch.cat([items, cells.mean(2)], -1))[..., 0].float()]
        kin = (self.kin(pairs) - _FAR * pairs[..., :1]).permute(0, 3, 1, 2)
        for step, of_round in zip(self.rounds, kin.split(_HEADS, 1), strict=True):
            cells, terms, items, score = step(cells, terms, items, of_round, scores[-1], absent)
            scores.append(score)
        return cells, terms, items, torch.stack(scores, 1) + absent[:, None]

    def forward(self, *grid: Tensor) -> tuple[Tensor, ...]:
        return (self.trunk(*grid)[-1],)


class TableScorer(GridScorer):
    """Also weighs every plan of the best few tables, and says whether the catalog has an answer at all."""

    def __init__(self, sizes: list[int], cell: int = 32, state: int = 64, rounds: int = 3) -> None:
        super().__init__(sizes, cell, state, rounds)
        self.member, self.covers = nn.Linear(state, cell), nn.Linear(cell, 4)
        self.term_weight = nn.Linear(state, 4)
        self.pair = _mlp(2 * sizes[3], cell, 8)
        self.plan = _mlp(cell + 4 + 8 + 4 + 4 + 2 * state, cell, 1)
        self.gap = _mlp(4 * state + 2, state, 3, 0.1)
        self.missing = nn.Linear(state, 1)
        self.register_buffer("plans", torch.tensor(PLANS, dtype=torch.float32), persistent=False)

    def forward(self, *grid: Tensor, hint: Tensor | None = None) -> tuple[Tensor, ...]:
        """While fitting, `hint` lifts the right tables into the finalists."""
        cells, terms, items, scores = self.trunk(*grid)
        score, plans = scores[:, -1], self.get_buffer("plans")
        finalists = (score if hint is None else score + _FAR * hint).topk(FINALISTS, 1).indices
        pick = (finalists[..., None] == torch.arange(score.shape[1], device=score.device)).to(items.dtype)
        chosen = score.gather(1, finalists)
        leader = (torch.softmax(score, 1)[:, None] @ items)[:, 0]

        # What a plan covers is, term by term, the best of its members.
        covers = torch.sigmoid(pick @ self.covers(cells).flatten(2)).float()
        covered = 1 - torch.exp(plans @ torch.log(1 - 0.999 * covers))
        importance = nn.functional.softplus(self.term_weight(terms))
        lacking = ((1 - covered).unflatten(2, (-1, 4)) * importance[:, None]).sum(2)

        pairs = pick[:, None] @ grid[3].permute(0, 3, 1, 2) @ pick.transpose(1, 2)[:, None]
        ties = self.pair(torch.cat([pairs, pairs.transpose(2, 3)], 1).permute(0, 2, 3, 1))
        ties = ties * (1 - torch.eye(FINALISTS, device=score.device))[..., None]
        both = (plans[:, :, None] * plans[:, None]).flatten(1)
        size = plans.sum(1, keepdim=True)
        # The member that is tied least to the others tells whether the plan hangs together.
        held = (plans @ torch.relu(ties[..., :4]).flatten(2)).unflatten(2, (FINALISTS, 4))
        loosest = (held + _FAR * (1 - plans)[..., None]).amin(2)
        about = torch.cat([leader, terms.mean(1)], -1)[:, None].expand(-1, len(plans), -1)
        sizes = (
            (size.clamp(max=4) == torch.arange(1, 5, device=score.device))
            .float()
            .expand(score.shape[0], -1, -1)
        )
        seen = [
            plans @ self.member(pick @ items),
            lacking,
            both @ ties.flatten(1, 2) / size,
            loosest,
            sizes,
            about,
        ]
        plan = (
            self.plan(torch.cat(seen, -1))[..., 0].float()
            + (plans * chosen[:, None]).sum(-1)
            - lacking[..., 0]
        )

        spread = torch.stack([score.amax(1) / 4, torch.sigmoid(score).sum(1)], -1)
        gap = self.gap(torch.cat([leader, terms.mean(1), terms.amax(1), items.amax(1), spread], -1))
        return scores, finalists, plan, gap.float(), self.missing(terms)[..., 0].float()
