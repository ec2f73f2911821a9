"""Real claims with evidence that is on their topic and does not settle them.

Fool Me Twice labels every claim true or false. Fitted on that alone, a head would learn that a long
claim is never unsettled. So each claim here gets the sentences that were retrieved for another claim
about the same page. The label comes from that construction, and now and then is wrong.
"""

from typing import Any

MOST = 300


def mismatched(claims: list[dict[str, Any]]) -> list[dict[str, Any]]:
    def page(row: dict[str, Any]) -> str:
        return row["documents"][0]["title"]

    def sentences(row: dict[str, Any]) -> set[str]:
        return set(row["documents"][0]["text"].splitlines())

    made = []
    for row in claims:
        other = next((o for o in claims if page(o) == page(row) and not sentences(o) & sentences(row)), None)
        if other:
            made.append(row | {"label": "NOT ENOUGH INFO", "documents": other["documents"]})
    return made[:MOST]
