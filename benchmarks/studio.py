"""The annotation studio with 1,000 claims and with FEVER's 185,000: tasks, dashboard, import and export.

The claims are FEVER's, repeated under new ids. Earlier work is made up, and written straight to the database.
"""

import argparse
import json
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from django.db import connection

from benchmarks.harness import manage, report, rows, throwaway_home
from factdesk.launcher.cli import database, set_up_django

TEAM, TASKS = 40, 300
# Four claims in five are answered, each slot by a different member.
EARLIER_WORK = """
WITH chosen AS (
    SELECT s.id, s.kind, s.claim_id, c.page_id,
        (s.claim_id + row_number() OVER (PARTITION BY s.claim_id)) %% %(team)s AS n
    FROM annotation_slot s JOIN annotation_claim c ON c.id = s.claim_id
    WHERE s.project_id = %(project)s AND s.position < 0.8 * 2 ^ 62
), made AS (
    INSERT INTO annotation_task
        (project_id, kind, claim_id, member_id, revision, work, finished, seconds, answer,
        flag, earlier_text, is_late, is_set_aside)
    SELECT %(project)s, kind, claim_id, (%(members)s::bigint[])[n + 1], 0,
        format('{"groups": [{"label": "SUPPORTS", "sentences": [[%%s, 0]]}]}', coalesce(page_id, 1))::jsonb,
        now() - random() * interval '30 days', 150 * random() * random(),
        (ARRAY['SUPPORTS', 'SUPPORTS', 'REFUTES', 'NOT ENOUGH INFO'])[1 + floor(random() * 4)], '', '', false, false
    FROM chosen RETURNING id, claim_id, member_id, answer
), filled AS (
    UPDATE annotation_slot s SET is_done = true, task_id = made.id FROM chosen, made
    WHERE s.id = chosen.id AND made.claim_id = chosen.claim_id AND made.member_id = (%(members)s::bigint[])[n + 1]
)
UPDATE annotation_claim c SET status = 'labelled', label = made.answer,
    evidence = format('[[[1, 1, %%s, 0]]]', coalesce(page_id, 1))::jsonb
FROM made WHERE c.id = made.claim_id
"""


def client(email: str, role: str) -> Any:
    from django.test import Client

    from factdesk.accounts.models import User

    person, _ = User.objects.get_or_create(email=email, defaults={"name": email, "roles": [role]})
    made = Client(headers={"Host": "localhost"})
    made.force_login(person, "django.contrib.auth.backends.ModelBackend")
    return made


def measure(name: str) -> dict[str, float]:
    """Median milliseconds for a whole request, with no network."""
    from factdesk.annotation.members import add_member
    from factdesk.annotation.models import Project

    project, times, chance = Project.objects.get(name=name), defaultdict(list), random.Random(1)
    members = [add_member(project, f"p{n}@example.org", "P")[0].pk for n in range(TEAM)]
    Project.objects.update(has_practice=False)
    with connection.cursor() as cursor:
        cursor.execute(EARLIER_WORK, {"project": project.pk, "team": TEAM, "members": members})
        # As autovacuum would have done, over the weeks that so much work takes.
        cursor.execute("VACUUM ANALYZE annotation_claim, annotation_slot, annotation_task")

    @contextmanager
    def timed(step: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        times[step].append(1000 * (time.perf_counter() - started))

    team, held = [client(f"p{n}@example.org", "annotator") for n in range(5)], defaultdict[int, list[Any]](list)
    for number in islice(cycle(range(len(team))), min(TASKS, project.slots.filter(is_done=False).count() - 40)):
        asked = {"duty": "label", "have": {task["id"]: 0 for task in held[number]}}
        with timed("next"):
            held[number] += (
                team[number].post(f"/api/work/{project.pk}/next/", asked, "application/json").json()["tasks"]
            )
        task = held[number].pop(0)
        line = chance.choice(task["page"]["sentences"])["line"]
        body = {"revision": 0, "work": {"groups": [{"label": "REFUTES", "sentences": [[task["page"]["id"], line]]}]}}
        with timed("submit"):
            assert team[number].post(f"/api/tasks/{task['id']}/submit/", body, "application/json").status_code == 200
    lead = client("lead@example.org", "admin")
    pages = {"dashboard": "", "quality": "quality/", "claim search": "claims/?q=actor", "export counts": "export/"}
    for step, path in [*pages.items()] * 3:
        with timed(step):
            assert lead.get(f"/projects/{project.pk}/{path}").status_code == 200
    return {step: median(each) for step, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fever", type=Path, help="holds wiki-pages and tune.jsonl")
    parser.add_argument("--claims", type=int, default=185_000)
    options = parser.parse_args()
    texts, results = [row["claim"] for row in rows(options.fever / "tune.jsonl")], []
    with throwaway_home() as home:
        manage("ingest", options.fever / "wiki-pages", "--collection", "wiki")
        set_up_django()
        # The small one goes first, while the tables are small too.
        for count in (1000, options.claims):
            claims = (json.dumps({"id": n, "claim": text}) for n, text in enumerate(islice(cycle(texts), count)))
            (home / "in.jsonl").write_text("\n".join(claims))
            report(
                f"import {count}",
                **manage("import_claims", home / "in.jsonl", "--project", count, "--collection", "wiki"),
            )
            with database():
                results.append(measure(str(count)))
                connection.close()
            report(f"{count} claims, ms", **results[-1])
            for file in ("out.jsonl", "out.zip"):
                report(f"{file} of {count}", **manage("export_claims", home / file, "--project", count))
    report("large over small", **{step: results[1][step] / results[0][step] for step in ("next", "submit")})


if __name__ == "__main__":
    main()
