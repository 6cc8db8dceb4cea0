"""From groups of seeds to the contigs of each plasmid."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plasweave.classify.closed import LARGE_CIRCLE
from plasweave.model.forest import Forest
from plasweave.records.arrays import Bools, Floats
from plasweave.weave.cluster import merge_groups
from plasweave.weave.groups import Groups
from plasweave.weave.members import Candidates, member_candidates
from plasweave.weave.scene import Scene
from plasweave.weave.threads import Threading, thread_group
from plasweave.weave.verdict import group_inputs

MEMBER_CHANCE = 0.45
_CLOSING_CHANCE = 0.5
PLASMID_CHANCE = 0.5
LEAST_JUDGED = 100
"""Shorter contigs cannot be told apart by sequence; they join only where a thread needs them."""


@dataclass(frozen=True, eq=False)
class Draft:
    groups: Groups
    affinity: Floats
    """Between seeds."""
    rivals: Floats
    """The chance that each two groups are one plasmid."""

    @cached_property
    def threadings(self) -> list[Threading]:
        return [thread_group(self.groups, group) for group in range(len(self.groups))]

    @cached_property
    def candidates(self) -> Candidates:
        return member_candidates(self.groups, self.threadings, self.affinity)

    @cached_property
    def group_inputs(self) -> dict[str, Floats]:
        return group_inputs(self.groups, self.threadings, self.affinity, self.rivals)

    def plasmid_chance(self, judge: Forest) -> Floats:
        """Of each group. A whole molecule is one contig, which the vote has judged already.

        The trees have met no second chromosome, so they have no say on a large one.
        """
        whole = self.groups.traits["whole"] > 0
        judged = ~whole | (self.groups.lengths < LARGE_CIRCLE)
        by_trees = judge.probability(self.group_inputs)
        return np.maximum(by_trees * judged, self.groups.traits["score"] * whole)

    def membership(self, judge: Forest) -> Floats:
        """The chance that each contig (column) belongs to each group (row)."""
        graph = self.groups.scene.graph
        table = np.zeros((len(self.groups), len(graph)))
        table[self.candidates.groups, self.candidates.contigs] = judge.probability(
            self.candidates.inputs
        )
        for chances, threading in zip(table, self.threadings, strict=True):
            needed = threading.needed_to_close()
            chances[needed] = np.maximum(chances[needed], _CLOSING_CHANCE)
        table[:, graph.whole | (graph.lengths < LEAST_JUDGED)] = 0
        table[self.groups.traits["whole"] > 0] = table[self.groups.too_shallow] = 0
        table[self.groups.labels, self.groups.scene.seeds] = 1
        return table

    def members(self, membership: Floats) -> Bools:
        scene = self.groups.scene
        members = membership >= MEMBER_CHANCE
        scraps = scene.graph.lengths < LEAST_JUDGED
        for held, threading in zip(members, self.threadings, strict=True):
            for thread in threading.threads:
                contigs = [step >> 1 for step in thread.steps]
                held[contigs] |= (held | scraps)[contigs].all()
        return members

    def support(self, membership: Floats, plasmid_chance: Floats) -> Floats:
        """The chance that some group is a plasmid and holds each contig; NaN for unjudged ones."""
        held = np.where(membership > 0, membership, self.members(membership))
        judged = (self.groups.scene.graph.lengths >= LEAST_JUDGED) | held.any(axis=0)
        return np.where(judged, (held * plasmid_chance[:, None]).max(axis=0), np.nan)

    def confidence_inputs(self, membership: Floats, plasmid_chance: Floats) -> dict[str, Floats]:
        scene, members = self.groups.scene, self.members(membership)
        lengths = scene.graph.lengths
        size = members @ lengths
        unplaced = (lengths * scene.plasmid_only) @ ~members.any(axis=0)
        return self.group_inputs | {
            "plasmid_chance": plasmid_chance,
            "seed_share": self.groups.lengths / size,
            "doubtful_inside": (members * (membership > 0) * (1 - membership)) @ lengths / size,
            "likely_outside": (~members * membership) @ lengths / size,
            "unplaced": unplaced / size,
        }


def make_draft(scene: Scene, affinity: Floats, merge_judge: Forest) -> Draft:
    groups, rivals = merge_groups(scene, affinity, merge_judge)
    return Draft(groups, affinity, rivals)
