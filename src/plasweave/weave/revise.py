"""The contigs' classes once the bins are known."""

from dataclasses import replace

import numpy as np

from plasweave.classify.evidence import SURE_CHROMOSOME
from plasweave.records.arrays import Bools, Floats
from plasweave.records.binning import Plasmid
from plasweave.records.bins import classes_given_bins
from plasweave.records.classes import Classes, Label


def revise(
    classes: Classes, plasmids: tuple[Plasmid, ...], support: Floats, faint: Bools
) -> Classes:
    """`support` is the bins' own chance that each contig is on a plasmid; NaN where they have none.

    A contig is `plasmid` or `shared` only if a plasmid holds it, or it is too faint to seed one.
    A majority vote is the user's choice of rule, and stands as it is.
    """
    if classes.chromosome_too is None:
        return classes
    unjudged = np.isnan(support) | faint
    probability = (classes.probability + np.where(unjudged, classes.probability, support)) / 2
    binned = {contig for plasmid in plasmids for contig in plasmid.contigs}
    labels: list[Label] = list(classes.labels)
    evidence = list(classes.evidence)
    for contig, voted in enumerate(classes.labels):
        if voted == "contaminant":
            continue
        if faint[contig] and contig not in binned:
            labels[contig] = "plasmid" if voted == "plasmid" else "uncertain"
            evidence[contig] += "; so shallow that it may be another sample's"
            continue
        labels[contig] = "uncertain" if probability[contig] >= SURE_CHROMOSOME else "chromosome"
        if (contig in binned) != (voted in ("plasmid", "shared")):
            evidence[contig] += "; a plasmid needs it" if contig in binned else "; fits no plasmid"
    shared = np.flatnonzero(classes.chromosome_too >= 0.5)
    revised = replace(
        classes, probability=probability, labels=tuple(labels), evidence=tuple(evidence)
    )
    return classes_given_bins(revised, plasmids, shared.tolist())
