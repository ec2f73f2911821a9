"""Invented evidence and claims on which a converted model is compared with its original.

They need no labels: only to draw each kind of answer, at several lengths.
"""

from collections.abc import Sequence

_CLAIMS_BY_EVIDENCE = {
    "The Orla is a river that rises in the Tane hills and flows 84 km north to the sea.": [
        "The Orla flows into the sea.",
        "The Orla is a mountain.",
        "The Orla froze in 1963.",
        "The Orla is under 20 km long.",
    ],
    "Ines Farrow (born 4 May 1971) is a Canadian cellist who has recorded nine albums.": [
        "Ines Farrow is a musician.",
        "Ines Farrow has never recorded anything.",
        "Ines Farrow has two sisters.",
        "Ines Farrow was born in 1984.",
    ],
    "After three hours of debate, the board voted by 7 to 2 to close the Pelham Street depot, "
    "which employs 140 people, and to move its buses to a new site beside the ring road.": [
        "The board voted to close a depot.",
        "The vote to close the depot was unanimous.",
        "Bananas are rich in potassium.",
        "More than 100 people work at the Pelham Street depot.",
    ],
    "Salt Harvest is a 2009 film directed by Tomas Weil and produced by Ada Munro.": [
        "Tomas Weil directed a film.",
        "Salt Harvest is only a novel.",
        "Salt Harvest won a prize in Venice.",
        "Unemployment fell last year.",
    ],
}

_PAIRS = [(evidence, claim) for evidence, claims in _CLAIMS_BY_EVIDENCE.items() for claim in claims]
_PAIRS += [(claim, evidence) for evidence, claim in _PAIRS[::2]]
# Long enough to be truncated: a graph that was traced with a fixed length fails here.
_PAIRS.append((" ".join([*_CLAIMS_BY_EVIDENCE] * 6), "Ines Farrow plays the cello."))

_BLANKS = [
    (f"{evidence} {claim.replace(words, '<extra_id_0>')}", f"{words} | {evidence}")
    for evidence, claims in _CLAIMS_BY_EVIDENCE.items()
    for claim in claims
    for words in (claim.split()[1], " ".join(claim[:-1].split()[-2:]))
]

PROBES: dict[str, Sequence[str | tuple[str, str]]] = {
    "classifier": _PAIRS,
    "embedder": [text for text, _ in _PAIRS],
    "filler": _BLANKS,
}
