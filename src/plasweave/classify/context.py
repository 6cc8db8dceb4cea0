"""What depth and the graph add to the voters, and what the other contigs' scores say of each."""

import numpy as np

from plasweave.features.graph import Graph
from plasweave.features.transit import Transit
from plasweave.model.references import Matches
from plasweave.model.relatives import Relatives
from plasweave.records.arrays import Floats

_WHOLE_GENOME = 1_000_000
_HOPS = 20
_NEAR, _FAR = 5_000, 60_000  # bases along a molecule over which a score still counts
_DEPTH_STEPS = np.linspace(np.log(0.05), np.log(200), 160)


def graph_inputs(transit: Transit) -> dict[str, Floats]:
    """Needs no scores. Where the input has no graph, what rests on missing links is unknown."""
    graph = transit.graph
    component_size = _component_sum(graph, graph.lengths)
    own_loop = transit.total(transit.matching * (transit.partners == transit.ends ^ 1))
    shape = {
        "anchor": graph.anchors,
        "component_size": np.minimum(component_size, 1e6),
        "component_share": np.round(component_size / max(graph.lengths.sum(), 1), 1),
        "component_dead_ends": np.minimum(_component_sum(graph, (graph.degrees == 0).sum(1)), 5),
        **_by_side("degree", graph.degrees.ravel().astype(float)),
        **_by_side("matched", transit.total(transit.matching)),
        **_by_side("exit_depth", _exit_depth(graph)),
    }
    depth = graph.log_depth
    return _unless_graphless(graph, shape) | {
        "full_length": np.minimum(graph.lengths, 150_000),
        "whole_genome": np.full(len(graph), graph.lengths.sum() >= _WHOLE_GENOME),
        "finished": np.full(len(graph), graph.finished),
        "depth": depth,
        "depth_z": depth / graph.noise,
        "self_linked": graph.self_linked.astype(float),
        "whole": graph.whole.astype(float),
        "own_loop": own_loop[::2],
    }


def score_inputs(transit: Transit, matches: Matches, scores: Floats) -> dict[str, Floats]:
    graph = transit.graph
    weights = np.minimum(graph.lengths, _FAR)
    others_weight = _component_sum(graph, weights) - weights
    others_score = _component_sum(graph, weights * scores) - weights * scores
    informed = informed_matching(transit, scores)
    sure_chromosome = (1 - scores) ** 2 * (1 - np.exp(-graph.lengths / 30_000))
    has_replicon = matches.markers["replicons"].clip(max=1)
    neighbourhood = {
        "component_score": _ratio(others_score, others_weight),
        **_by_side("partner", _along(transit, transit.matching, scores, reach=1)),
        **_by_side("near", _along(transit, transit.matching, scores, _NEAR)),
        **_by_side("far", _along(transit, informed, scores, _FAR)),
        **_by_side("site_partner", _site_partners(transit, scores)),
        **_by_side("reached", _along(transit, transit.weights, scores, reach=1)),
        **_by_side("informed_partner", _along(transit, informed, scores, reach=1)),
        **_by_side("informed_matched", transit.total(informed)),
        **_by_side("to_chromosome", _meets(transit, informed, sure_chromosome)),
        **_by_side("to_replicon", _meets(transit, informed, has_replicon)),
        **_traffic(transit, scores),
    }
    plasmid_bases = (graph.lengths * scores**2).sum() - graph.lengths * scores**2
    return _unless_graphless(graph, neighbourhood) | {
        "score": scores,
        "other_plasmid_bases": np.round(np.log10(plasmid_bases.clip(0) + 100) * 2),
        **_like_depth(graph, scores),
        **_relatives_support(graph, matches.relatives, scores),
        **_backbone_support(graph, matches.relatives),
        "other_replicons": (matches.markers["replicons"].sum() - has_replicon).clip(max=2),
    }


def informed_matching(transit: Transit, scores: Floats) -> Floats:
    """The matching of anchor ends, given that partners lie on the same kind of molecule."""
    first, second = scores[transit.ends >> 1], scores[transit.partners >> 1]
    same_kind = first * second + (1 - first) * (1 - second)
    return transit.match(same_kind + 0.01)


def _along(transit: Transit, matching: Floats, scores: Floats, reach: float) -> Floats:
    """The mean score of the other anchors that follow each end, fading over `reach` bases."""
    partners = transit.partners >> 1
    counted = 1 - np.exp(-transit.graph.lengths[partners] / reach)
    matching = matching * (partners != transit.ends >> 1)
    score, weight = (transit.total(matching * counted * value) for value in (scores[partners], 1))
    score_beyond, weight_beyond = score, weight
    onward = matching * (1 - counted)
    for _ in range(_HOPS if reach > 1 else 0):
        score_beyond = score + transit.total(onward * score_beyond[transit.partners ^ 1])
        weight_beyond = weight + transit.total(onward * weight_beyond[transit.partners ^ 1])
    return _ratio(score_beyond, weight_beyond)


def _site_partners(transit: Transit, scores: Floats) -> Floats:
    """Above 0 where a target site ties an end to a plasmid contig or its own other end."""
    partners = transit.partners >> 1
    leaning = np.where(partners == transit.ends >> 1, 1, 2 * scores[partners] - 1)
    return transit.total(transit.matching * leaning * (1 - 1 / transit.site_odds.clip(1)))


def _meets(transit: Transit, matching: Floats, goals: Floats) -> Floats:
    """The chance that going on from each end leads to a goal; a contig is one with some chance."""
    partners = transit.partners >> 1
    sure = goals[partners]
    matching = matching * (partners != transit.ends >> 1)
    meets: Floats = np.zeros(2 * len(goals))
    for _ in range(_HOPS):
        meets = transit.total(matching * (sure + (1 - sure) * meets[transit.partners ^ 1]))
    return meets


def _traffic(transit: Transit, scores: Floats) -> dict[str, Floats]:
    """The walkers that enter each end from plasmid anchors and from chromosomal ones."""
    graph, origins = transit.graph, transit.sources >> 1
    visits = transit.visits * (origins != transit.steps >> 1)

    def entering(values: Floats) -> Floats:
        return np.bincount(transit.steps, visits * values[origins], 2 * len(graph))

    plasmid_flow = entering(scores * graph.known_depth)
    return {
        **_by_side("plasmid_walkers", entering(scores)),
        **_by_side("chromosome_walkers", entering(1 - scores)),
        **_by_side("plasmid_flow_share", _ratio(plasmid_flow, entering(graph.known_depth))),
    }


def _like_depth(graph: Graph, scores: Floats) -> dict[str, Floats]:
    """How much other plasmid and chromosomal sequence is about as deep as each contig."""
    depth = np.log(graph.known_depth)
    steps = _DEPTH_STEPS.searchsorted(depth).clip(max=len(_DEPTH_STEPS) - 1)
    kernel = np.exp(-0.5 * ((_DEPTH_STEPS[:, None] - _DEPTH_STEPS) / graph.noise.min()) ** 2)
    weights = np.minimum(graph.lengths, 20_000) * graph.anchors
    unknown = np.where(np.isnan(graph.depth), np.nan, 0)
    plasmid, chromosome = (
        (kernel @ np.bincount(steps, mass, len(kernel)))[steps] - mass + unknown
        for mass in (weights * scores**2, weights * (1 - scores) ** 2)
    )
    return {
        "like_depth_plasmid": plasmid.round(),
        "like_depth_chromosome": (chromosome / max(weights.sum(), 1)).round(4),
        "like_depth_share": (plasmid + 100) / (plasmid + chromosome + 1000),
    }


def _relatives_support(graph: Graph, relatives: Relatives, scores: Floats) -> dict[str, Floats]:
    """Whether the rest of the reference plasmids that hold a contig is here, and looks plasmid."""
    shares, covers = relatives.shares, relatives.covers
    present = np.minimum(covers.sum(axis=0), 1)
    elsewhere = (scores @ covers - scores[:, None] * covers).clip(0, 1)
    weights = shares**2 * elsewhere
    relative_depth = _ratio(np.log(graph.known_depth) @ covers**2, (covers**2).sum(axis=0))
    depth_gap = np.abs(np.log(graph.known_depth)[:, None] - np.nan_to_num(relative_depth))
    return {
        "relative_present": (shares * present).max(axis=1),
        "relative_elsewhere": (shares * elsewhere).max(axis=1),
        "relative_depth_gap": _ratio((weights * depth_gap).sum(axis=1), weights.sum(axis=1))
        + 0 * graph.depth,
    }


def _backbone_support(graph: Graph, relatives: Relatives) -> dict[str, Floats]:
    """Whether the reference plasmids that hold a contig have their backbones here."""
    here, weights = relatives.backbones.any(axis=0), relatives.shares**2
    return {
        "in_backbones": relatives.shares @ here / (here.sum() + 0.3),
        "backbone_present": weights @ here / (weights.sum(axis=1) + 0.1),
        "relative_fill": graph.lengths / relatives.usual_length(weights),
    }


def _exit_depth(graph: Graph) -> Floats:
    """The depth of all that each end links to, over its contig's own."""
    left, entered = graph.arcs.T
    beyond = np.bincount(left, graph.depth[entered >> 1], 2 * len(graph))
    return beyond / np.repeat(graph.known_depth, 2)


def _component_sum(graph: Graph, values: Floats) -> Floats:
    return np.bincount(graph.components, values)[graph.components]


def _by_side(name: str, by_end: Floats) -> dict[str, Floats]:
    first, second = by_end[::2], by_end[1::2]
    return {f"{name}_low": np.fmin(first, second), f"{name}_high": np.fmax(first, second)}


def _ratio(part: Floats, whole: Floats) -> Floats:
    return part / np.where(whole > 1e-6, whole, np.nan)


def _unless_graphless(graph: Graph, inputs: dict[str, Floats]) -> dict[str, Floats]:
    unknown = np.full(len(graph), np.nan)
    return inputs if graph.has_graph else dict.fromkeys(inputs, unknown)
