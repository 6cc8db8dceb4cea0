"""gplas2: seeds, random walks, the plasmidome network, its partition, and then the repeats."""

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.features.artefacts import faint_flags
from plasweave.records.arrays import Floats
from plasweave.records.binning import Binning
from plasweave.records.bins import Bin, classes_given_bins, name_plasmids
from plasweave.records.classes import Classes
from plasweave.records.features import Features
from plasweave.sample import Sample
from plasweave.walks.network import build_network
from plasweave.walks.nodes import Nodes, describe_nodes
from plasweave.walks.partition import partition
from plasweave.walks.picture import draw_network
from plasweave.walks.repeats import CHROMOSOME, assign_repeats
from plasweave.walks.settings import WalksSettings
from plasweave.walks.tables import result_tables


def walks(
    assembly: Assembly,
    features: Features,
    classes: Classes,
    settings: WalksSettings,
    sample: Sample,
) -> Binning:
    """To bin by another classifier's scores, pass the classes from `classes_from_scores`."""
    nodes = describe_nodes(assembly, features, _scores(classes), settings)
    random = np.random.default_rng(settings.seed)
    network = build_network(nodes, settings, random)
    groups = partition(network, settings.walks_modularity, settings.seed)
    groups += [[node] for node in np.flatnonzero(nodes.seed & nodes.linkless).tolist()]
    repeats = assign_repeats(nodes, groups, settings, random)
    bins = [_bin(assembly, nodes, seeds, repeats[home]) for home, seeds in enumerate(groups)]
    plasmids = name_plasmids(assembly, bins)
    chromosomal = nodes.contig[repeats[CHROMOSOME]].tolist()
    files = result_tables(assembly, nodes, plasmids, chromosomal)
    files["walks.plasmidome_network.svg"] = draw_network(assembly, nodes, network, plasmids)
    return Binning(
        method="walks",
        plasmids=plasmids,
        classes=classes_given_bins(classes, plasmids, chromosomal),
        flags=(*faint_flags(features, classes, plasmids), *_flags(assembly, nodes)),
        files={name: text.encode() for name, text in files.items()},
    )


def _scores(classes: Classes) -> Floats:
    """A contig on which nobody voted has the probability 0.5, which must not make it a seed."""
    silent = np.isnan(list(classes.votes.values())).all(axis=0)
    return np.where(silent & (classes.probability == 0.5), np.nan, classes.probability)


def _bin(assembly: Assembly, nodes: Nodes, seeds: list[int], repeats: list[int]) -> Bin:
    """Bins leave out short contigs, so only a lone circle is known to be a whole plasmid."""
    contigs = nodes.contig[[*seeds, *repeats]].tolist()
    depth = float(np.average(nodes.depth[seeds], weights=nodes.length[seeds]))
    circular = bool(assembly.lone_circles[contigs[0]])
    return Bin(
        multiplicities=dict.fromkeys(contigs, 1.0),
        copy_number=None if np.isnan(depth) else depth,
        circular=circular,
        walk=(2 * contigs[0],) if circular else (),
    )


def _flags(assembly: Assembly, nodes: Nodes) -> tuple[str, ...]:
    loose = nodes.seed & ~assembly.whole_molecules[nodes.contig]
    if loose.sum() < 2:
        return ()
    if nodes.linkless[loose].all() or not assembly.has_graph:
        return ("walks had few or no links to follow, so one plasmid may be several bins",)
    if np.isnan(nodes.depth[loose]).all():
        return ("walks had no depth to go by, so one bin may hold several plasmids",)
    return ()
