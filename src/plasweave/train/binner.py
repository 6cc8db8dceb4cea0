"""Trains weave's trees, step by step, each on the held-out results of the steps before."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from plasweave.evaluate.origins import CHROMOSOME, plasmid_names
from plasweave.model.file import load_model
from plasweave.model.forest import Forest
from plasweave.records.arrays import Bools, Floats
from plasweave.train.boost import Fitted, Lesson, Shape, fit
from plasweave.train.examples import Example
from plasweave.weave.cluster import average_linkage, seed_affinity, single_seeds
from plasweave.weave.draft import LEAST_JUDGED, Draft, make_draft
from plasweave.weave.groups import Groups
from plasweave.weave.pairs import all_pairs, pair_inputs
from plasweave.weave.scene import Scene

log = logging.getLogger(__name__)

_PAIR = Shape(trees=120, depth=6, least_rows=60)
_MERGE = Shape(
    trees=120,
    depth=6,
    least_rows=50,
    rising="same_|likeness|together|_share_|^matched|^reached|^chained|^sites|^affinity|best_affinity|lead",
    falling="depth_gap|depth_z|gc_gap|apart|homolog",
    random_splits=True,
)
_PLASMID = Shape(
    trees=80,
    depth=3,
    least_rows=30,
    rate=0.08,
    rising="score|replicons|_genes|closes|^whole$",
    falling="chromosome",
)
_MEMBER = Shape(trees=150, depth=6, least_rows=40, rate=0.12)
_CONFIDENCE = Shape(
    trees=100,
    depth=3,
    least_rows=30,
    rate=0.08,
    rising="chance|score|cohesion",
    falling="rival|outside|inside|unplaced",
)

_LINKAGE_CUTS = (0.8, 0.55, 0.35, 0.2)
_MOST_ROWS = 500  # from one view, so that a few tangled graphs do not take all the time
_LEAST_ISOLATES = 10
_FORESTS = ("pair", "merge", "plasmid", "member", "confidence")
_MAJOR_SHARE = 0.25
_RECOVERED_F1 = 0.9


@dataclass(frozen=True, eq=False)
class Case:
    """An example that has seeds, with its truth as a table."""

    example: Example
    scene: Scene
    molecules: Floats
    """A row a contig: 1 for each molecule that holds it, chromosome first. All 0 if unknown."""

    def trees(self, fitted: Fitted) -> Forest:
        return fitted.held_out[self.example.fold]

    def lesson(self, inputs: dict[str, Floats], answers: Floats, weights: Floats) -> Lesson:
        weights = np.where(np.isnan(answers), 0, weights)
        share = np.minimum(_MOST_ROWS * weights / max(weights.sum(), 1e-9), 1)
        kept = self.example.random().random(len(share)) < share
        kept |= (weights > 0) & (len(share) <= _MOST_ROWS)
        weights = weights[kept] / (share[kept] if len(share) > _MOST_ROWS else 1)
        rows = {name: column[kept] for name, column in inputs.items()}
        return Lesson(rows, answers[kept], self.example.weight * weights, self.example.fold)

    def makeup(self, groups: Groups) -> Floats:
        """The share of each group that each molecule holds; NaN for a group of unknown origin."""
        known = groups.mean(self.molecules.max(axis=1))[:, None]
        return groups.mean(self.molecules) / np.where(known > 0.5, known, np.nan)


def train_binner(
    examples: Sequence[Example], scenes: Sequence[Scene], threads: int
) -> dict[str, Forest]:
    cases = [
        Case(example, scene, _molecules(example))
        for example, scene in zip(examples, scenes, strict=True)
        if len(scene.seeds)
    ]
    resolved = [case for case in cases if case.example.view.replicons]
    if len({case.example.isolate for case in resolved}) < _LEAST_ISOLATES:
        log.warning(
            "Fewer than %d isolates have known plasmids that the vote finds, "
            "so weave keeps the shipped model's trees",
            _LEAST_ISOLATES,
        )
        return {name: load_model().forests[name] for name in _FORESTS}
    pair = fit([_pair_lesson(case, single_seeds(case.scene)) for case in resolved], _PAIR, threads)
    affinities = {case: seed_affinity(case.scene, case.trees(pair)) for case in cases}
    lessons = [lesson for case in resolved for lesson in _merge_lessons(case, affinities[case])]
    merge = fit(lessons, _MERGE, threads)
    drafts = {case: make_draft(case.scene, affinities[case], case.trees(merge)) for case in cases}
    plasmid = fit([_plasmid_lesson(case, drafts[case]) for case in cases], _PLASMID, threads)
    member = fit([_member_lesson(case, drafts[case]) for case in resolved], _MEMBER, threads)
    lessons = [_confidence_lesson(case, drafts[case], plasmid, member) for case in resolved]
    confidence = fit(lessons, _CONFIDENCE, threads, cross=False)
    steps = (pair, merge, plasmid, member, confidence)
    return {name: step.forest for name, step in zip(_FORESTS, steps, strict=True)}


def _molecules(example: Example) -> Floats:
    view = example.view
    if view.replicons is None:
        return np.nan_to_num(np.stack([view.on_chromosome, view.on_plasmid], axis=1))
    names = [CHROMOSOME, *plasmid_names(view.replicons)]
    return np.array([[name in held for name in names] for held in view.replicons], dtype=float)


def _pair_lesson(case: Case, groups: Groups, affinity: Floats | None = None) -> Lesson:
    first, second = all_pairs(len(groups))
    makeup = case.makeup(groups)
    together = (makeup[first] * makeup[second]).max(axis=1)
    answers = np.where(np.isnan(together), np.nan, together > 0.5)
    size = (groups.lengths / 1_000).clip(max=60) ** 0.3
    weights = size[first] * size[second] / len(groups) ** 0.7
    return case.lesson(pair_inputs(groups, affinity), answers, weights)


def _merge_lessons(case: Case, affinity: Floats) -> list[Lesson]:
    cuts = (average_linkage(case.scene, affinity, least) for least in _LINKAGE_CUTS)
    return [_pair_lesson(case, cut, affinity) for cut in {len(cut): cut for cut in cuts}.values()]


def _plasmid_lesson(case: Case, draft: Draft) -> Lesson:
    chromosomal = case.makeup(draft.groups)[:, 0]
    answers = np.where(np.isnan(chromosomal), np.nan, chromosomal < 0.5)
    return case.lesson(draft.group_inputs, answers, np.ones(len(answers)))


def _member_lesson(case: Case, draft: Draft) -> Lesson:
    rows = draft.candidates
    major: Bools = case.makeup(draft.groups)[:, 1:] >= _MAJOR_SHARE
    answers = (case.molecules[rows.contigs, 1:] * major[rows.groups]).max(axis=1, initial=0)
    # Another part of the same plasmid is a matter for merging: its seeds must not be copied here.
    home = np.full(len(case.molecules), -1)
    home[case.scene.seeds] = draft.groups.labels
    answers *= ~(
        (major[home[rows.contigs]] & major[rows.groups]).any(axis=1) & (home[rows.contigs] >= 0)
    )
    judged = case.molecules.any(axis=1) & (case.scene.graph.lengths >= LEAST_JUDGED)
    used = judged[rows.contigs] & major[rows.groups].any(axis=1) & (rows.inputs["seed"] == 0)
    return case.lesson(rows.inputs, answers, used / (used.sum() + 30) ** 0.4)


def _confidence_lesson(case: Case, draft: Draft, plasmid: Fitted, member: Fitted) -> Lesson:
    membership = draft.membership(case.trees(member))
    chance = draft.plasmid_chance(case.trees(plasmid))
    bases = case.scene.graph.lengths * case.molecules.max(axis=1)
    found, true = draft.members(membership) * bases, case.molecules[:, 1:]
    f1 = 2 * found @ true / (found.sum(axis=1)[:, None] + bases @ true + 1)
    unknown = np.isnan(case.makeup(draft.groups)[:, 0])
    answers = np.where(unknown, np.nan, f1.max(axis=1, initial=0) >= _RECOVERED_F1)
    return case.lesson(draft.confidence_inputs(membership, chance), answers, np.ones(len(answers)))
