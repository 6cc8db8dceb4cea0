"""Each training isolate as the different kinds of input that users bring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from plasweave.assembly.model import Assembly
from plasweave.evaluate.origins import CHROMOSOME, Truth
from plasweave.features.depth import weighted_median
from plasweave.features.stage import build_profile
from plasweave.features.target_sites import INSIDE
from plasweave.records.arrays import Floats
from plasweave.records.features import Profile
from plasweave.sequence.bases import UNKNOWN
from plasweave.train.kinship import Rank
from plasweave.train.reshape import broken, closed, cured, fragmented, partial, spread_scale

_RANK_WEIGHTS = {Rank.LINEAGE: 1.0, Rank.SPECIES: 0.35, Rank.FAMILY: 0.5}
_ALTERED_WEIGHT = 0.5
_NO_REPLICONS_WEIGHT, _NO_REPLICONS_CHANCE = 0.25, 0.4
_LARGE_PLASMID = 20_000
_USUAL_COPIES, _COPIES_SPREAD = 1.4, 0.65  # of large plasmids, as a log-normal


@dataclass(frozen=True, eq=False)
class View:
    """Truth follows the profile's contigs."""

    kind: str
    profile: Profile
    on_plasmid: Floats
    """1 or 0, or NaN where the origin is unknown."""
    on_chromosome: Floats
    replicons: tuple[frozenset[str], ...] | None
    left_out: Rank = Rank.LINEAGE
    """The isolate's kin that its look-ups do not see."""
    knows_replicons: bool = True
    """The bundled replicons cover most training species, but few of the others that users bring."""
    weight: float = 1.0

    @property
    def sight(self) -> tuple[Rank, bool]:
        """Views of the same contigs with the same sight find the same matches."""
        return self.left_out, self.knows_replicons


def make_views(assembly: Assembly, truth: Truth, random: np.random.Generator) -> list[View]:
    """The first is the isolate as it is."""
    plain = _view("graph", assembly, truth)
    altered = _altered_views(plain, assembly, truth, random)
    chances = np.array(list(_RANK_WEIGHTS.values())) / sum(_RANK_WEIGHTS.values())
    ranked = [(view, Rank(random.choice(len(Rank), p=chances))) for view in altered] + [
        (_as_fasta(plain, random, with_depth), rank)
        for with_depth in (True, False)
        for rank in (Rank.LINEAGE, Rank.FAMILY)
    ]
    return [
        *(replace(plain, left_out=rank, weight=weight) for rank, weight in _RANK_WEIGHTS.items()),
        replace(plain, left_out=Rank.FAMILY, knows_replicons=False, weight=_NO_REPLICONS_WEIGHT),
        *(
            replace(
                view,
                left_out=rank,
                knows_replicons=rank != Rank.FAMILY or random.random() > _NO_REPLICONS_CHANCE,
                weight=_ALTERED_WEIGHT,
            )
            for view, rank in ranked
        ),
    ]


def _altered_views(
    plain: View, assembly: Assembly, truth: Truth, random: np.random.Generator
) -> list[View]:
    reshape = fragmented if random.random() < 0.6 else broken
    reshaped = _view(reshape.__name__, *reshape(assembly, truth, random))
    altered = [reshaped, _as_fasta(reshaped, random, with_depth=random.random() < 0.6)]
    if random.random() < 0.4:
        altered.append(_view("partial", *partial(assembly, truth, random)))
    if random.random() < 0.15:
        graph = replace(plain.profile.graph, depth=np.full(len(assembly), np.nan))
        altered.append(replace(plain, kind="no depth", profile=replace(plain.profile, graph=graph)))
    if truth.has_replicons and random.random() < 0.6:
        altered.append(_view("closed", *closed(assembly, truth, random)))
    if plain.replicons and np.nansum(plain.on_plasmid):
        altered += [_recopied(plain, plain.replicons, random) for _ in range(2)]
        altered.append(
            _as_fasta(_recopied(plain, plain.replicons, random), random, with_depth=True)
        )
    if np.nansum(plain.on_plasmid) and random.random() < 0.6:
        lighter = _view("cured", *cured(assembly, truth, random))
        altered += [lighter, _as_fasta(lighter, random, with_depth=random.random() < 0.6)]
    return altered


def _view(kind: str, assembly: Assembly, truth: Truth) -> View:
    profile, steps = build_profile(assembly)
    labels = np.array(truth.labels)[steps >> 1]
    unknown = np.where(labels == "unlabeled", np.nan, 0)
    return View(
        kind=kind,
        profile=profile,
        on_plasmid=(labels != "chromosome") + unknown,
        on_chromosome=(labels != "plasmid") + unknown,
        replicons=tuple(truth.replicons[c] for c in steps >> 1) if truth.has_replicons else None,
    )


def _as_fasta(view: View, random: np.random.Generator, with_depth: bool) -> View:
    """Some FASTA files mark their circles, and in some, shared ends give back a few links."""
    graph = view.profile.graph
    marks_circles, recovered = random.random() < 0.4, random.choice([0, 0, 0, 0.5])
    own_loops = graph.whole[graph.links[:, 0] >> 1]
    kept = np.where(own_loops, marks_circles, random.random(len(graph.links)) < recovered)
    # Many assemblers' contigs run on into the repeat, which hides the target site.
    flanks = graph.flanks.copy()
    flanks[:, INSIDE if random.random() < 0.7 else 0 :] = UNKNOWN
    graph = replace(
        graph,
        links=graph.links[kept],
        has_graph=False,
        flanks=flanks,
        whole=graph.whole & marks_circles,
        depth=graph.depth if with_depth else np.full(len(graph), np.nan),
    )
    kind = f"{view.kind} as FASTA {'with' if with_depth else 'without'} depth"
    return replace(view, kind=kind, profile=replace(view.profile, graph=graph))


def _recopied(view: View, replicons: Sequence[frozenset[str]], random: np.random.Generator) -> View:
    """Other copy numbers for the large plasmids, so that depth alone does not give them away."""
    graph = view.profile.graph
    names = sorted(frozenset().union(*replicons))
    holds = np.array([[name in held for held in replicons] for name in names])
    old = np.array([weighted_median(graph.depth, graph.lengths * row) for row in holds])
    large = (holds @ graph.lengths >= _LARGE_PLASMID) & (np.array(names) != CHROMOSOME)
    new = np.where(large, _USUAL_COPIES * np.exp(random.normal(0, _COPIES_SPREAD, len(old))), old)
    scale = np.nan_to_num((new @ holds + 1e-9) / (old @ holds + 1e-9), nan=1)
    scale = spread_scale(graph.links, graph.known_depth, scale, holds.sum(axis=0) > 0)
    graph = replace(graph, depth=graph.depth * scale)
    return replace(view, kind="recopied", profile=replace(view.profile, graph=graph))
