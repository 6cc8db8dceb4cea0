"""Whether each plasmid can move between cells, from its relaxase and mating-pair genes."""

import re
from collections.abc import Iterator, Mapping, Sequence

from plasweave.annotate.loci import distinct_hits
from plasweave.annotate.markers import Gene
from plasweave.annotate.proteins import find_proteins
from plasweave.annotate.trails import Trail, spell_trail
from plasweave.assembly.model import Assembly
from plasweave.records.annotation import GeneHit, Mobility
from plasweave.records.binning import Plasmid
from plasweave.records.families import Family

_NAMES = {"atpase": "VirB4", "coupling": "T4CP"}
_FAMILY = re.compile("MOB[A-Z]", re.IGNORECASE)
_LONGEST_GENE = 6000


def type_mobility(
    assembly: Assembly, plasmids: Sequence[Plasmid], profiles: Sequence[Family]
) -> tuple[dict[str, Mobility], list[GeneHit]]:
    """Mating-pair genes are sought only beside a relaxase, without which they move nothing."""
    trails = {plasmid.name: list(_trails(assembly, plasmid)) for plasmid in plasmids}
    relaxases = _search(trails, [one for one in profiles if one.kind == "relaxase"])
    mobile = {name: trails[name] for name, _ in relaxases}
    pairing = _search(mobile, [one for one in profiles if one.kind == "mating_pair"])

    def mobility(name: str) -> Mobility:
        if name not in mobile:
            return "non-mobilizable"
        found = {hit.gene for owner, hit in pairing if owner == name}
        return "conjugative" if found.issuperset(_NAMES.values()) else "mobilizable"

    hits = distinct_hits(assembly, (hit for _, hit in relaxases + pairing))
    return {name: mobility(name) for name in trails}, hits


def _search(
    trails: Mapping[str, Sequence[Trail]], profiles: Sequence[Family]
) -> list[tuple[str, GeneHit]]:
    listed = [(name, trail) for name, own in trails.items() for trail in own]
    hits = []
    for match in find_proteins([trail.bases for _, trail in listed], profiles):
        (name, trail), profile = listed[match.target], match.profile
        spans = trail.spans(match.start, match.end, match.reverse)
        gene = Gene(profile.kind, _gene_name(profile), profile.name, drug_class="")
        hits.append((name, gene.hit(match.identity, match.coverage, spans)))
    return hits


def _gene_name(profile: Family) -> str:
    family = _FAMILY.search(profile.name)
    return _NAMES.get(profile.role) or (family[0].upper() if family else profile.name)


def _trails(assembly: Assembly, plasmid: Plasmid) -> Iterator[Trail]:
    """A circle is read on past its origin, so that a gene there is seen whole."""
    for steps, closed in [(plasmid.walk, True)] if plasmid.walk else _chains(assembly, plasmid):
        once = spell_trail(assembly, steps)
        yield (
            spell_trail(assembly, steps * 2, 0, len(once.bases) + _LONGEST_GENE) if closed else once
        )


def _chains(assembly: Assembly, plasmid: Plasmid) -> Iterator[tuple[tuple[int, ...], bool]]:
    """Runs of the plasmid's contigs that do not fork within it, and whether each is a circle."""
    members = set(plasmid.contigs)
    ways = {
        end: [other for other in assembly.neighbours[end] if other >> 1 in members]
        for contig in members
        for end in (2 * contig, 2 * contig + 1)
    }
    joins = {end: way[0] for end, way in ways.items() if len(way) == 1 and len(ways[way[0]]) == 1}

    def follow(step: int) -> Iterator[int]:
        while step ^ 1 in joins and (step := joins[step ^ 1]) >> 1 in members:
            members.remove(step >> 1)
            yield step

    while members:
        start = 2 * members.pop()
        ahead, behind = list(follow(start)), list(follow(start ^ 1))
        steps = (*(step ^ 1 for step in reversed(behind)), start, *ahead)
        yield steps, steps[0] in ways[steps[-1] ^ 1]
