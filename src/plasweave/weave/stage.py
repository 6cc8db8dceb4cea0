"""The `weave` stage."""

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.classify.closed import LARGE_CIRCLE
from plasweave.classify.settings import ModelSettings
from plasweave.features.artefacts import faint, faint_flags
from plasweave.features.transit import find_transit
from plasweave.model.file import Model, load_model
from plasweave.model.references import look_up
from plasweave.records.arrays import Bools, Floats
from plasweave.records.binning import Binning
from plasweave.records.bins import Bin, name_plasmids
from plasweave.records.classes import Classes
from plasweave.records.features import Features
from plasweave.sample import Sample
from plasweave.weave.circles import is_entangled, only_walk
from plasweave.weave.cluster import seed_affinity
from plasweave.weave.draft import PLASMID_CHANCE, Draft, make_draft
from plasweave.weave.revise import revise
from plasweave.weave.scene import Scene

_TOO_MANY = "too many plasmid contigs to cluster them all; short plasmids may be missing"
_MAYBE_MISSED = "no plasmid is sure, but some uncertain contigs may be one"
_MAYBE_CHROMOSOME = "a large circle may be a plasmid or a second chromosome, and is uncertain"
_DOUBTFUL_BASES = 10_000
_SPELLING_CONFIDENCE = 0.9
"""A doubtful loop of several contigs is often part of a larger plasmid, or a mosaic of two."""


def prepare(settings: ModelSettings) -> None:
    load_model(settings.model)


def weave(
    assembly: Assembly,
    features: Features,
    classes: Classes,
    settings: ModelSettings,
    sample: Sample,
) -> Binning:
    model = load_model(settings.model)
    scene = _scene(features, classes, model)
    bins, support = _find_bins(assembly, features, scene, model)
    plasmids = name_plasmids(assembly, bins)
    shallow = features.in_input_order(faint(scene.graph))
    revised = revise(classes, plasmids, features.in_input_order(support), shallow)
    doubtful = (np.array(revised.labels) == "uncertain") & ~shallow
    large_circle = assembly.whole_molecules & (assembly.lengths >= LARGE_CIRCLE)
    flags = {
        _TOO_MANY: len(scene.seeds) < len(scene.seed_candidates),
        _MAYBE_CHROMOSOME: (doubtful & large_circle).any(),
        _MAYBE_MISSED: not plasmids
        and assembly.lengths[doubtful & ~large_circle].sum() >= _DOUBTFUL_BASES,
    }
    raised = (*faint_flags(features, revised, plasmids), *(flag for flag in flags if flags[flag]))
    return Binning("weave", plasmids, revised, raised)


def _scene(features: Features, classes: Classes, model: Model) -> Scene:
    profile = features.profile
    shared = (
        np.zeros(len(profile.graph)) if classes.chromosome_too is None else classes.chromosome_too
    )
    return Scene(
        profile=profile,
        transit=find_transit(profile.graph),
        matches=look_up(model.references, profile),
        scores=features.in_profile_order(classes.probability),
        chromosome_too=features.in_profile_order(shared),
    )


def _find_bins(
    assembly: Assembly, features: Features, scene: Scene, model: Model
) -> tuple[list[Bin], Floats]:
    """The bins, and by their light the chance that each contig of the profile is on a plasmid."""
    if not len(scene.seeds):
        return [], np.full(len(scene.graph), np.nan)
    forests = model.forests
    draft = make_draft(scene, seed_affinity(scene, forests["pair"]), forests["merge"])
    plasmid_chance = draft.plasmid_chance(forests["plasmid"])
    membership = draft.membership(forests["member"])
    membership[:, features.in_profile_order(features.contaminant)] = 0
    inputs = draft.confidence_inputs(membership, plasmid_chance)
    confidence = np.minimum(forests["confidence"].probability(inputs), plasmid_chance)
    members = draft.members(membership)
    bins = [
        _as_bin(assembly, features, draft, group, members[group], float(confidence[group]))
        for group in np.flatnonzero(plasmid_chance >= PLASMID_CHANCE).tolist()
    ]
    return bins, draft.support(membership, plasmid_chance)


def _as_bin(
    assembly: Assembly, features: Features, draft: Draft, group: int, held: Bools, confidence: float
) -> Bin:
    graph, threading = draft.groups.scene.graph, draft.threadings[group]
    members, passes = np.flatnonzero(held).tolist(), threading.passes()
    circular = threading.closes() and held[list(passes)].all()
    trusted = len(members) == 1 or (
        confidence >= _SPELLING_CONFIDENCE and not is_entangled(draft.groups, group)
    )
    walk = only_walk(threading, graph, set(members)) if circular and trusted else []
    walk = [int(features.steps[step >> 1]) ^ (step & 1) for step in walk]
    bridged = any(
        step not in assembly.neighbours[last ^ 1]
        for last, step in zip(walk, walk[1:] + walk[:1], strict=True)
    )
    copies = float(np.exp(draft.groups.log_depth[group]))
    return Bin(
        multiplicities={int(features.steps[c] >> 1): max(passes[c], 1) for c in members},
        copy_number=None if np.isnan(copies) else copies,
        circular=bool(circular),
        confidence=confidence,
        walk=() if bridged else tuple(walk),
    )
