"""The closed walk of a plasmid, where the graph allows only one."""

import numpy as np

from plasweave.features.graph import Graph
from plasweave.weave.groups import Groups
from plasweave.weave.threads import Threading

_TOUCHING = 0.3
_DEPTH_GAP = np.log(2.2)  # one molecule can hold a part twice


def is_entangled(groups: Groups, group: int) -> bool:
    """Whether a repeat joins it to a group of like depth, so that the two could be one loop."""
    touching = groups.ties["reached"][group] > _TOUCHING
    distinct = np.abs(groups.log_depth - groups.log_depth[group]) > _DEPTH_GAP
    return bool(np.delete(touching & ~distinct, group).any())


def only_walk(threading: Threading, graph: Graph, members: set[int]) -> list[int]:
    """Empty unless the threads make one loop that takes each member once and has no way round.

    A repeat that is passed twice, or a bubble, leaves the order or the bases in doubt.
    """
    onward = {thread.start: (*thread.steps, thread.finish) for thread in threading.threads} | {
        thread.finish: (*(step ^ 1 for step in reversed(thread.steps)), thread.start)
        for thread in threading.threads
    }
    first = 2 * threading.seeds[0]
    walk = list(onward.get(first ^ 1, ()))
    while walk and walk[-1] != first and walk[-1] ^ 1 in onward:
        walk += onward[walk[-1] ^ 1]
    if not walk or walk[-1] != first or sorted(step >> 1 for step in walk) != sorted(members):
        return []
    walk = [first, *walk[:-1]]
    return [] if _has_detour(walk, graph, members) else walk


def _has_detour(walk: list[int], graph: Graph, members: set[int]) -> bool:
    """Whether some way leaves the walk and rejoins it through nothing but repeats and scraps."""
    waiting = [
        aside
        for step, following in zip(walk, [*walk[1:], walk[0]], strict=True)
        for aside in graph.successors[step ^ 1]
        if aside != following
    ]
    seen = set()
    while waiting:
        step = waiting.pop()
        if step >> 1 in members:
            return True
        if step not in seen and not graph.anchors[step >> 1]:
            seen.add(step)
            waiting += graph.successors[step ^ 1]
    return False
