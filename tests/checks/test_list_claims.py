from django.db import connection
from django.test.utils import CaptureQueriesContext

from factdesk.checks.claims import record_verdict, submit_claim


def test_search_and_filters(check, journalist, colleague, browse):
    true, false = check("Ines Farrow is a cellist.", claimant="Her agent"), check("The Orla is 9 kilometres long.")
    record_verdict(false, journalist, "NOT ENOUGH INFO")
    theirs = submit_claim(colleague, "100% of otters swim.")
    for query, expected in {
        "q=agent+farrow": [true],
        "q=%25": [theirs],
        "suggested=REFUTES": [false],
        "verdict=NOT+ENOUGH+INFO": [false],
        "verdict=null": [theirs, true],
        "mine=on": [false, true],
    }.items():
        assert list(browse(journalist).get(f"/claims/?{query}").context["page"]) == expected, query


def test_queries_do_not_grow_with_the_rows(papers, journalist, browse, api):
    def count(client, url):
        with CaptureQueriesContext(connection) as queries:
            client.get(url)
        return len(queries)

    page, program = browse(journalist), api(journalist)
    program.get("/api/people/me/")
    counts = []
    for _ in range(2):
        for n in range(4):
            record_verdict(submit_claim(journalist, f"Claim {n}."), journalist, "SUPPORTS")
        counts.append((count(page, "/claims/"), count(program, "/api/claims/")))
    assert counts[0] == counts[1]
