"""Joins the ends of a group's seeds through the repeats and short contigs between them."""

import heapq
from collections import Counter
from dataclasses import dataclass

import numpy as np

from plasweave.features.graph import connected
from plasweave.weave.groups import Groups
from plasweave.weave.scene import ends_of

_CHEAP, _MOST_COST = 16.0, 40.0
_MOST_PARTNERS = 6


@dataclass(frozen=True)
class Thread:
    start: int
    """The seed end that it leaves."""
    steps: tuple[int, ...]
    finish: int
    """The seed end that it enters."""
    cost: float


@dataclass(frozen=True)
class Threading:
    seeds: tuple[int, ...]
    threads: tuple[Thread, ...]
    """At most one at each seed end."""
    nearest: tuple[Thread, ...]
    """The cheapest from each seed end, whether or not its finish was free."""

    def passes(self) -> Counter[int]:
        return Counter(step >> 1 for thread in self.threads for step in thread.steps)

    def closes(self) -> bool:
        """Whether one closed walk takes every seed. Loops that touch splice into one."""
        if len(self.threads) < len(self.seeds):
            return False
        touching = [
            (thread.start >> 1, step >> 1)
            for thread in self.threads
            for step in (*thread.steps, thread.finish)
        ]
        contigs, pairs = np.unique(touching, return_inverse=True)
        return not connected(len(contigs), pairs.reshape(-1, 2)).any()

    def needed_to_close(self) -> list[int]:
        """The contigs of the cheap threads, if the threads close."""
        cheap = (thread for thread in self.threads if thread.cost < _CHEAP)
        return [step >> 1 for thread in cheap for step in thread.steps] if self.closes() else []


def thread_group(groups: Groups, group: int) -> Threading:
    scene, seeds = groups.scene, groups.contigs(group)
    ends = set(ends_of(seeds).tolist())
    costs = _passing_costs(groups, group)
    found = [_threads_from(end, ends, scene.graph.successors, costs) for end in sorted(ends)]
    transit = scene.transit
    listed = np.isin(transit.ends >> 1, seeds)
    pairs = zip(transit.ends[listed].tolist(), transit.partners[listed].tolist(), strict=True)
    matched = dict(zip(pairs, scene.matching[listed].tolist(), strict=True))

    def preference(thread: Thread) -> float:
        return 0.1 * thread.cost - matched.get((thread.start, thread.finish), 0)

    chosen = []
    for thread in sorted((thread for options in found for thread in options), key=preference):
        if thread.start in ends and thread.finish in ends:
            ends -= {thread.start, thread.finish}
            chosen.append(thread)
    nearest = tuple(options[0] for options in found if options)
    return Threading(tuple(seeds.tolist()), tuple(chosen), nearest)


def _passing_costs(groups: Groups, group: int) -> list[float]:
    """Dear where a contig is long, too shallow to hold the plasmid, or unlike a plasmid."""
    scene, graph = groups.scene, groups.scene.graph
    # Another group's seed must be deep enough for both.
    others = np.zeros(len(graph))
    others[scene.seeds] = np.exp(groups.log_depth)[groups.labels] * (groups.labels != group)
    needed = np.log(np.exp(groups.log_depth[group]) + others)
    shortfall = np.nan_to_num((needed - scene.graph.log_depth) / graph.noise).clip(0)
    unlikely = -np.log(scene.scores + 0.01) * np.minimum(graph.lengths / 300, 1)
    costs = 0.05 + graph.lengths / 3_000 + np.minimum(shortfall**2 / 4, 15) + unlikely.clip(0)
    costs[groups.too_shallow[group]] = np.inf
    return (costs + graph.anchors * (2 + graph.lengths / 1_000)).tolist()


def _threads_from(
    start: int, ends: set[int], successors: list[list[int]], costs: list[float]
) -> list[Thread]:
    """The cheapest ways from one end to the nearest few others, cheapest first."""
    threads: list[Thread] = []
    seen: set[int] = set()
    queue: list[tuple[float, int, tuple[int, ...]]] = [(0.0, start, ())]
    while queue and len(threads) < _MOST_PARTNERS:
        cost, leaving, steps = heapq.heappop(queue)
        for step in successors[leaving]:
            if step in seen or step == start:
                continue
            seen.add(step)
            if step in ends:
                threads.append(Thread(start, steps, step, cost))
            elif (further := cost + costs[step >> 1]) <= _MOST_COST:
                heapq.heappush(queue, (further, step ^ 1, (*steps, step)))
    return threads
