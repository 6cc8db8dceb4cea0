"""What each built-in voter sees. Each judges a contig alone, without depth or links."""

from functools import cache

import numpy as np

from plasweave.features.words import GENE_HITS
from plasweave.model.forest import Columns
from plasweave.model.references import CODE_SHAPE, LINEAGE_LEVELS, Matches
from plasweave.records.arrays import Floats, Ints
from plasweave.records.features import Profile, Words

VOTERS = ("reference", "protein", "composition")

_KNOWN_FAMILY, _KNOWN_SPECIES = 0.03, 0.3
"""Shares of a host's DNA words that the references hold on chromosomes."""
_FAMILY_TRAITS = (
    "protein_host_known",
    "gc_toward_even",
    "coding_density",
    "gene_size",
    "strand_switches",
    "tetramers",
)
"""These tell the few training families apart, and what holds in one misleads in the next."""


def voter_inputs(profile: Profile, matches: Matches) -> dict[str, Columns]:
    size = {"length": np.minimum(profile.graph.lengths, 30_000)}
    tetramers = dict(zip(("tetramers", "tetramer_shift"), matches.tetramer_scores.T, strict=True))
    voters = {
        "reference": size | _reference_inputs(profile, matches),
        "protein": size | _protein_inputs(profile, matches) | matches.markers,
        "composition": size | profile.traits | tetramers,
    }
    known = _host_known(voters["reference"]["dna_chromosome"], profile)
    withheld = _FAMILY_TRAITS if known < _KNOWN_SPECIES else ()
    unknown = np.full(len(profile.graph), np.nan)
    return {
        voter: {name: unknown if name in withheld else row for name, row in inputs.items()}
        for voter, inputs in voters.items()
    }


def _host_known(shares: Floats, profile: Profile) -> float:
    """How familiar the isolate is says what an unknown word is worth."""
    return float(np.average(shares, weights=profile.graph.lengths + 1))


def _reference_inputs(profile: Profile, matches: Matches) -> dict[str, Floats]:
    return _word_shares("dna", profile.dna, matches.dna_codes, profile) | {
        "dna_best_plasmid": matches.relatives.shares.max(axis=1)
    }


def _protein_inputs(profile: Profile, matches: Matches) -> dict[str, Floats]:
    words, codes, count = profile.protein, matches.protein_codes, len(profile.graph)
    inputs = _word_shares("protein", words, codes, profile)
    genes = int(words.genes.max(initial=-1)) + 1
    contig_of_gene = np.zeros(genes, dtype=np.intp)
    contig_of_gene[words.genes] = words.contigs
    known = np.flatnonzero(codes)
    hits = {
        name: np.bincount(words.genes[known], _code_meanings()[name][codes[known]], genes)
        for name in ("plasmid", "chromosome", "both", "conserved")
    }
    all_genes = np.bincount(contig_of_gene, minlength=count) + 0.5
    for name, found in hits.items():
        marked = (found >= GENE_HITS) & (2 * found >= hits["plasmid"] + hits["chromosome"])
        inputs[f"{name}_genes"] = np.bincount(contig_of_gene, marked, count)
        inputs[f"{name}_gene_share"] = inputs[f"{name}_genes"] / all_genes
    inputs["gene_balance"] = inputs["plasmid_genes"] - inputs["chromosome_genes"]
    inputs["host_replicons"] = np.full(count, min(matches.markers["replicons"].sum(), 2))
    return inputs


def _word_shares(kind: str, words: Words, codes: Ints, profile: Profile) -> dict[str, Floats]:
    count = len(profile.graph)
    known = np.flatnonzero(codes)
    contigs, codes = words.contigs[known].astype(np.intp), codes[known].astype(np.intp)
    sums = {
        name: np.bincount(contigs, meaning[codes], count)
        for name, meaning in _code_meanings().items()
    }
    all_words = np.bincount(words.contigs, minlength=count) + 1
    known_words = np.bincount(contigs, minlength=count) + 1
    inputs = {f"{kind}_{name}": total / all_words for name, total in sums.items()}
    host_known = _host_known(inputs[f"{kind}_chromosome"], profile)
    # Coarse steps keep the trees from recognising single isolates, or unknown families, by it.
    familiarity = np.round(np.log(max(host_known, _KNOWN_FAMILY)) / 1.5)
    return inputs | {
        f"{kind}_odds": sums["odds"] / known_words,
        f"{kind}_balance": np.log((sums["plasmid"] + 1) / (sums["chromosome"] + 1)),
        f"{kind}_chromosome_to_host": inputs[f"{kind}_chromosome"] / (host_known + 1e-3),
        f"{kind}_host_known": np.full(count, familiarity),
    }


@cache
def _code_meanings() -> dict[str, Floats]:
    species, plasmid, chromosome = np.indices(CODE_SHAPE).reshape(3, -1)
    odds = np.log((LINEAGE_LEVELS[plasmid] + 0.5) / (LINEAGE_LEVELS[chromosome] + 0.5))
    meanings = {
        "plasmid": (plasmid > 0) & (chromosome == 0),
        "chromosome": (plasmid == 0) & (chromosome > 0),
        "both": (plasmid > 0) & (chromosome > 0),
        "usual_plasmid": (plasmid > 1) & (chromosome == 0),
        "conserved": (plasmid == 0) & (species > 0),
        "odds": odds,
    }
    return {name: meaning.astype(float) for name, meaning in meanings.items()}
