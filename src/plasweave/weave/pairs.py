"""The evidence that two groups of seeds lie on one plasmid."""

import numpy as np

from plasweave.model.references import tetramer_usage
from plasweave.records.arrays import Floats, Ints
from plasweave.weave.groups import Groups


def pair_inputs(groups: Groups, affinity: Floats | None = None) -> dict[str, Floats]:
    """A row for each pair, in the order of `all_pairs`. `affinity` is between single seeds."""
    first, second = all_pairs(len(groups))
    matrices = _depth(groups) | _graph(groups) | _sequence(groups)
    matrices |= _relatives(groups) | _backbones(groups) | _lengths(groups)
    if affinity is not None:
        matrices |= _affinity(groups, affinity)
    inputs: dict[str, Floats] = {}
    for name, matrix in matrices.items():
        if name.startswith("each_"):
            inputs |= _low_and_high(name, matrix[first, second], matrix[second, first])
        else:
            inputs[name] = matrix[first, second]
    for name, values in groups.traits.items():
        inputs |= _low_and_high(name, values[first], values[second])
    inputs["all_seed_length"] = np.full(len(first), np.round(np.log2(groups.lengths.sum() + 1)))
    inputs["finished"] = np.full(len(first), groups.scene.graph.finished)
    return inputs


def all_pairs(count: int) -> tuple[Ints, Ints]:
    first, second = np.triu_indices(count, k=1)
    return first, second


def _low_and_high(name: str, first: Floats, second: Floats) -> dict[str, Floats]:
    return {f"{name}_low": np.fmin(first, second), f"{name}_high": np.fmax(first, second)}


def _depth(groups: Groups) -> dict[str, Floats]:
    gap = np.abs(groups.log_depth[:, None] - groups.log_depth)
    noise = groups.mean(groups.scene.graph.noise)
    z = gap / np.hypot(noise[:, None], noise)
    alike = np.exp(-(z**2) / 2) * (1 - np.eye(len(groups)))
    return {
        "depth_gap": gap,
        "depth_z": z,
        "each_depth_share": _row_shares(alike * groups.lengths, 100),
    }


def _graph(groups: Groups) -> dict[str, Floats]:
    scene = groups.scene
    matrices = dict(groups.ties)
    for name, tie in groups.ties.items():
        matrices[f"each_{name}_share"] = _row_shares(tie * (1 - np.eye(len(groups))), 0.02)
    matrices["each_open_share"] = groups.ties["matched"] / (groups.open_ends[:, None] + 0.05)
    for name, parts in (("component", scene.graph.components), ("island", scene.islands)):
        together = parts[scene.seeds, None] == parts[scene.seeds]
        matrices[f"same_{name}"] = groups.by_length @ together @ groups.by_length.T
    unknown = np.full((len(groups), len(groups)), np.nan)
    if scene.graph.has_graph:
        return matrices
    return {name: tie if "sites" in name else unknown for name, tie in matrices.items()}


def _sequence(groups: Groups) -> dict[str, Floats]:
    profile = groups.scene.profile
    shift = groups.mean(tetramer_usage(profile)[1])
    shift /= np.linalg.norm(shift, axis=1, keepdims=True) + 1e-9
    gc = groups.mean(profile.traits["gc_offset"])
    # One plasmid seldom has two versions of a gene; two related plasmids have many.
    place = np.full(len(profile.graph), len(groups))
    place[groups.scene.seeds] = groups.labels
    homologs = np.zeros((len(groups) + 1, len(groups) + 1))
    np.add.at(homologs, tuple(place[profile.homologs].T), 1)
    homologs = (homologs + homologs.T)[:-1, :-1]
    return {
        "tetramer_likeness": shift @ shift.T,
        "gc_gap": np.abs(gc[:, None] - gc),
        "homologs": homologs,
        "homolog_density": homologs / np.minimum(groups.lengths[:, None], groups.lengths),
    }


def _relatives(groups: Groups) -> dict[str, Floats]:
    shares = groups.relative_shares.astype(np.float32)
    present = groups.relative_covers.sum(axis=0).clip(max=1).astype(np.float32)
    both = shares[:, None, :] * shares
    weighted = shares * present**2
    overlap = weighted @ weighted.T
    size = np.sqrt(overlap.diagonal()) + 0.01
    siblings = groups.scene.matches.relatives.siblings
    # Found in one reference isolate, but on different plasmids of it.
    apart = (shares**2 * (1 - shares @ siblings).clip(0)) @ (shares**2 @ siblings).T
    apart = apart + apart.T
    together = shares**2 @ (shares**2).T
    return {
        "same_relative": both.max(axis=2),
        "same_present_relative": (both * present**2).max(axis=2),
        "relative_likeness": overlap / (size[:, None] * size),
        "relatives_together": together,
        "relatives_apart": apart / (apart + together + 0.1),
        "each_relative_share": _row_shares(overlap * groups.lengths, 10),
    }


def _backbones(groups: Groups) -> dict[str, Floats]:
    """Repeats and resistance genes pass between unrelated plasmids; backbones seldom do."""
    held, siblings = groups.backbones, groups.scene.matches.relatives.siblings
    unless_known = np.where(held.any(axis=1), 0, np.nan)
    unless_both = unless_known[:, None] + unless_known
    kin = held.sum(axis=1) + 0.3
    together = held @ held.T
    apart = held @ (siblings @ held.T).clip(max=1)
    apart = (apart + apart.T) / 2
    # How much of the row's group lies in the plasmids that have the column's backbone.
    cargo = groups.relative_shares @ held.T / kin
    return {
        "each_backbone_together": together / kin[:, None] + unless_both,
        "backbones_apart": (apart + 0.2) / (apart + together + 0.4) + unless_both,
        "each_cargo_together": cargo + unless_known,
        "each_cargo_share": _row_shares(cargo, 0.02) + unless_known,
    }


def _lengths(groups: Groups) -> dict[str, Floats]:
    """Whether two groups would together be as long as their relatives are."""
    joined = groups.lengths[:, None] + groups.lengths
    matrices = {}
    for kind, usual in groups.usual_lengths.items():
        matrices[f"each_joined_{kind}_fill"] = joined / usual[:, None]
        matrices[f"{kind}_lengths_apart"] = np.abs(np.log(usual[:, None] / usual))
    return matrices


def _affinity(groups: Groups, affinity: Floats) -> dict[str, Floats]:
    mean = groups.by_length @ affinity @ groups.by_length.T
    others = mean * (1 - np.eye(len(groups)))
    best_of_each = np.stack([affinity[held > 0].max(axis=0) for held in groups.holds])
    return {
        "affinity": mean,
        "each_best_affinity": best_of_each @ groups.by_length.T,
        "each_affinity_lead": others - others.max(axis=1, keepdims=True),
        "each_own_affinity": np.broadcast_to(mean.diagonal()[:, None], mean.shape),
    }


def _row_shares(matrix: Floats, prior: float) -> Floats:
    return matrix / (np.nansum(matrix, axis=1, keepdims=True) + prior)
