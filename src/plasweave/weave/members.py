"""The evidence that a contig belongs to a group's plasmid, repeats and short contigs included."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from plasweave.records.arrays import Floats, Ints
from plasweave.weave.groups import Groups
from plasweave.weave.scene import ends_of
from plasweave.weave.threads import Threading

_LEAST_SCORE = 0.02
_LEAST_VISITS = 0.003
_LEAST_UNREACHED_SCORE = 0.3


@dataclass(frozen=True, eq=False)
class Candidates:
    """A row for each contig that might belong to each group."""

    groups: Ints
    contigs: Ints
    inputs: dict[str, Floats]


def member_candidates(
    groups: Groups, threadings: Sequence[Threading], affinity: Floats
) -> Candidates:
    scene, graph = groups.scene, groups.scene.graph
    tables = _walkers(groups) | _threads(groups, threadings) | _likeness(groups, affinity)
    near = (tables["visits_high"] > _LEAST_VISITS) & (scene.scores > _LEAST_SCORE)
    possible = near | (tables["nearest"] + tables["threaded"] > 0) | (tables["seed"] > 0)
    possible |= (scene.scores > _LEAST_UNREACHED_SCORE) & (
        ~(tables["depth_z"] < -4) & ((tables["visits_high"].max(0) < 0.2) | (tables["island"] > 0))
    )
    rows, contigs = np.nonzero(possible)
    if not graph.has_graph:
        tables |= dict.fromkeys(_walkers(groups), np.full(possible.shape, np.nan))
    tables |= _depth_left(groups, tables["threaded"] + tables["seed"])
    inputs = {name: table[rows, contigs] for name, table in tables.items()}
    inputs |= {f"group_{name}": values[rows] for name, values in groups.traits.items()}
    inputs |= {
        "group_length_share": (groups.lengths / groups.lengths.sum())[rows],
        "length": graph.lengths[contigs],
        "score": scene.scores[contigs],
        "chromosome_too": scene.chromosome_too[contigs],
        "anchor": graph.anchors[contigs],
        "degree_low": graph.degrees.min(axis=1)[contigs],
        "degree_high": graph.degrees.max(axis=1)[contigs],
        "other_seed": np.isin(contigs, scene.seeds) - inputs["seed"],
    }
    return Candidates(rows, contigs, inputs)


def _walkers(groups: Groups) -> dict[str, Floats]:
    """How the walkers from each group's ends enter each contig, and pass through it."""
    scene, graph, transit = groups.scene, groups.scene.graph, groups.scene.transit
    steps = 2 * len(graph)
    group_of = np.full(len(graph), len(groups))
    group_of[scene.seeds] = groups.labels
    origins = transit.sources >> 1
    cells = group_of[origins] * steps + transit.steps

    def entering(values: Floats) -> Floats:
        return np.bincount(cells, values, (len(groups) + 1) * steps).reshape(-1, len(graph), 2)

    visits, flow = entering(transit.visits), entering(transit.visits * graph.known_depth[origins])
    flow_share = (flow / (flow.sum(axis=0) + 1e-6))[:-1]
    plasmid_share = (flow[:-1] / (flow[:-1].sum(axis=0) + 1e-6)).mean(axis=2)
    passes = np.stack([_expected_passes(groups, group) for group in range(len(groups))])
    islands = scene.islands[scene.seeds, None] == scene.islands
    return {
        "visits_low": visits[:-1].min(axis=2),
        "visits_high": visits[:-1].max(axis=2),
        "flow_share_low": flow_share.min(axis=2),
        "flow_share_high": flow_share.max(axis=2),
        "plasmid_flow_share": plasmid_share,
        "passes": passes,
        "others_passes": passes.sum(axis=0) - passes,
        "island": groups.by_length @ islands,
    }


def _expected_passes(groups: Groups, group: int) -> Floats:
    """How often each contig lies between two partnered ends of the group."""
    scene, graph, transit = groups.scene, groups.scene.graph, groups.scene.transit
    ends = ends_of(groups.contigs(group))
    walked = np.flatnonzero(np.isin(transit.sources, ends))
    contigs, columns = np.unique(transit.steps[walked] >> 1, return_inverse=True)
    visits = np.zeros((2, len(ends), len(contigs)))
    sides, rows = transit.steps[walked] & 1, ends.searchsorted(transit.sources[walked])
    visits[sides, rows, columns] = transit.visits[walked]
    # The walk is reversible, so going on from a contig to an end mirrors coming from that end.
    listed = np.isin(transit.ends, ends) & np.isin(transit.partners, ends)
    first, second = transit.ends[listed], transit.partners[listed]
    depth = np.sqrt(graph.known_depth[first >> 1] * graph.known_depth[second >> 1])
    weights = np.zeros((len(ends), len(ends)))
    weights[ends.searchsorted(first), ends.searchsorted(second)] = (
        scene.matching[listed] * depth / transit.weights[listed]
    )
    passes = np.zeros(len(graph))
    passes[contigs] = (visits[0] * (weights @ visits[1])).sum(axis=0) / graph.known_depth[contigs]
    return passes


def _threads(groups: Groups, threadings: Sequence[Threading]) -> dict[str, Floats]:
    graph = groups.scene.graph
    threaded, nearest, seed = np.zeros((3, len(groups), len(graph)))
    cost = np.full(threaded.shape, np.nan)
    for group, threading in enumerate(threadings):
        seed[group, threading.seeds] = 1
        for table, threads in ((threaded, threading.threads), (nearest, threading.nearest)):
            for thread in threads:
                contigs = [step >> 1 for step in thread.steps]
                table[group, contigs] += 1
                cost[group, contigs] = np.fmin(cost[group, contigs], thread.cost)
    # A variant beside a threaded contig, in a bubble, usually matches the plasmid just as well.
    left, entered = graph.arcs.T
    beside = np.zeros((len(groups), 2 * len(graph)))
    np.maximum.at(beside.T, left, (threaded + nearest + seed > 0).T[entered >> 1])
    return {
        "threaded": threaded,
        "others_threaded": threaded.sum(axis=0) - threaded,
        "nearest": nearest,
        "thread_cost": cost,
        "ends_beside_thread": beside[:, ::2] + beside[:, 1::2],
        "seed": seed,
    }


def _likeness(groups: Groups, affinity: Floats) -> dict[str, Floats]:
    scene, gap = groups.scene, groups.depth_gaps
    shares = scene.matches.relatives.shares
    fit = groups.relative_shares * groups.relative_covers
    in_relatives = fit**2 @ shares.T / ((fit**2).sum(axis=1, keepdims=True) + 1e-3)
    weights = groups.holds * scene.graph.lengths[scene.seeds]
    other_weight = weights.sum(axis=1, keepdims=True) - weights
    seed_affinity = np.full(gap.shape, np.nan)
    seed_affinity[:, scene.seeds] = (weights @ affinity - weights) / np.where(
        other_weight > 1, other_weight, np.nan
    )
    alike = np.exp(-((gap / scene.graph.noise) ** 2) / 4) * groups.lengths[:, None]
    gc = scene.profile.traits["gc_offset"]
    return {
        "depth_gap": gap,
        "depth_z": gap / scene.graph.noise,
        "depth_share": alike / (alike.sum(axis=0) + 100),
        "in_best_relative": shares.T[fit.argmax(axis=1)] * (fit.max(axis=1, keepdims=True) > 0),
        "in_relatives": in_relatives,
        "in_relatives_lead": in_relatives - in_relatives.max(axis=0),
        "affinity": seed_affinity,
        "gc_gap": np.abs(gc - groups.mean(gc)[:, None]),
    }


def _depth_left(groups: Groups, uses: Floats) -> dict[str, Floats]:
    """The copies of each group that fit in each contig's depth once the others have theirs."""
    scene, copies = groups.scene, np.exp(groups.log_depth)[:, None]
    used = np.nan_to_num(copies) * uses
    left = scene.graph.depth - (used.sum(axis=0) - used)
    chromosomal = 1 - scene.plasmid_only
    return {"copies_left": left / copies, "copies_past_chromosome": (left - chromosomal) / copies}
