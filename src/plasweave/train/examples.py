"""Views of the training isolates, looked up without their kin."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from plasweave.classify.voters import voter_inputs
from plasweave.features.transit import Transit, find_transit
from plasweave.model.forest import Columns
from plasweave.model.references import Matches
from plasweave.records.features import Genes, Words
from plasweave.train.boost import FOLDS
from plasweave.train.census import Census
from plasweave.train.kinship import Rank
from plasweave.train.views import View

# Words are most of the memory, and nothing needs them once they are looked up.
_NONE = np.empty(0, dtype=np.int32)
_NO_WORDS = Words(_NONE, _NONE, _NONE)
_NO_GENES = Genes(b"", _NONE, _NONE)
_FAMILIES_REACH = 0.7
"""Of a genus's replication genes, the share found by profiles made without their close kin."""


@dataclass(frozen=True, eq=False)
class Example:
    isolate: int
    view: View
    fold: int
    weight: float
    transit: Transit
    matches: Matches
    voter_inputs: dict[str, Columns]

    def random(self) -> np.random.Generator:
        """For sampling its rows: the same in every run, and unlike other views' samples."""
        kind = zlib.crc32(self.view.kind.encode())
        return np.random.default_rng([self.isolate, self.view.left_out, kind])


def make_examples(isolates: Sequence[Sequence[View]], census: Census) -> list[Example]:
    lineages, species = census.kin[: Rank.SPECIES + 1].tolist()
    # Dealt out species by species, so that every fold has some of each.
    dealt = sorted(set(zip(species, lineages, strict=True)))
    folds = {lineage: turn % FOLDS for turn, (_, lineage) in enumerate(dealt)}
    lineage_sizes, species_sizes = Counter(lineages), Counter(kind for kind, _ in dealt)
    examples = []
    for isolate, views in enumerate(isolates):
        weight = lineage_sizes[lineages[isolate]] ** -0.5 * species_sizes[species[isolate]] ** -0.25
        random = np.random.default_rng(isolate)
        for words in dict.fromkeys(view.profile.dna for view in views):
            alike = [view for view in views if view.profile.dna is words]
            found = census.look_up(alike[0].profile, isolate, {view.left_out for view in alike})
            sights = {view.sight: view for view in alike}
            matches = {key: _as_seen(found[v.left_out], v, random) for key, v in sights.items()}
            inputs = {key: voter_inputs(alike[0].profile, seen) for key, seen in matches.items()}
            examples += [
                Example(
                    isolate=isolate,
                    view=_without_words(view),
                    fold=folds[lineages[isolate]],
                    weight=weight * view.weight,
                    transit=find_transit(view.profile.graph),
                    matches=replace(matches[view.sight], dna_codes=_NONE, protein_codes=_NONE),
                    voter_inputs=inputs[view.sight],
                )
                for view in alike
            ]
    return examples


def _as_seen(matches: Matches, view: View, random: np.random.Generator) -> Matches:
    """As in a genus that the bundled replicons lack, where the view asks for that."""
    if view.knows_replicons:
        return matches
    markers = {
        name: row * (not name.startswith("replicon")) for name, row in matches.markers.items()
    }
    markers["replication_genes"] *= random.random(len(view.on_plasmid)) < _FAMILIES_REACH
    return replace(matches, markers=markers)


def _without_words(view: View) -> View:
    profile = replace(view.profile, genes=_NO_GENES, dna=_NO_WORDS, protein=_NO_WORDS)
    return replace(view, profile=profile)
