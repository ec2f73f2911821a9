import json

from factdesk.jobs.define import MAX_ATTEMPTS
from tests.live.desk import eventually

CLAIM = {"text": "Harrowmere Lido reopened in May 2026.", "collections": ["Harrowmere demo"]}

SLOW_COMMIT = """
    CREATE FUNCTION dawdle() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(0.5); RETURN NULL; END' LANGUAGE plpgsql;
    CREATE CONSTRAINT TRIGGER dawdle AFTER INSERT ON checks_finding INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION dawdle()
"""


def settled(desk, token, claim):
    def suggestion():
        run = desk.call(token, f"/api/claims/{claim['id']}/")["suggestion"]
        return run["state"] in ("done", "failed") and run

    return eventually(suggestion, 90)


def wait_for_a_blocked_job(database):
    eventually(lambda: database.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0])


def kill_during_a_check(desk, token, earlier_attempts):
    # The demo's own checks must be over, or the kill would land in one of those.
    with desk.database(autocommit=True) as database:
        pending = "SELECT count(*) FROM checks_run WHERE state IN ('queued', 'running')"
        eventually(lambda: not database.execute(pending).fetchone()[0], 120)
    with desk.database() as database:
        # Holds the job at its last write, so that the kill lands in the middle of it.
        database.execute("LOCK checks_finding IN SHARE MODE")
        claim = desk.call(token, "/api/claims/", CLAIM)
        wait_for_a_blocked_job(database)
        desk.worker("checks").kill()
        database.execute(
            "UPDATE procrastinate_jobs SET attempts = %s WHERE task_name = 'perform_run'", [earlier_attempts]
        )
    return settled(desk, token, claim)


def test_a_killed_workers_check_is_done_by_the_next(desk, token):
    assert kill_during_a_check(desk, token, 0)["label"] == "SUPPORTS"


def test_a_check_that_keeps_killing_workers_is_given_up(desk, token):
    run = kill_during_a_check(desk, token, MAX_ATTEMPTS - 1)
    assert (run["state"], run["label"]) == ("failed", None)
    assert "interrupted" in run["error"]


def test_a_check_does_not_wait_behind_bulk_work(desk, token):
    with desk.database() as database, desk.database(autocommit=True) as other:
        uid = database.execute("SELECT uid FROM corpus_collection WHERE is_demo").fetchone()[0]
        # As if a long import held the index: the bulk worker is stuck until this connection closes.
        database.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", [f"words {uid}"])
        other.execute("INSERT INTO procrastinate_jobs (queue_name, task_name) VALUES ('bulk', 'catch_up_indexes')")
        wait_for_a_blocked_job(database)
        assert settled(desk, token, desk.call(token, "/api/claims/", CLAIM))["label"] == "SUPPORTS"


def test_a_correction_starts_only_once_its_verdict_is_stored_and_holds_up_no_check(desk, token):
    with desk.database() as database:
        database.execute(SLOW_COMMIT)
    false = desk.call(token, "/api/claims/", CLAIM | {"text": "Harrowmere has an airport."})

    def corrected():
        return desk.call(token, f"/api/claims/{false['id']}/")["suggestion"]["correction_state"] == "done"

    eventually(corrected)
    with desk.database() as database, desk.database(autocommit=True) as other:
        other.execute("DROP FUNCTION dawdle CASCADE")
        run = false["suggestion"]["id"]
        other.execute("UPDATE checks_run SET correction_state = 'queued' WHERE id = %s", [run])
        # The job needs its claim's row in order to finish.
        database.execute("SELECT 1 FROM checks_claim WHERE id = %s FOR UPDATE", [false["id"]])
        job = "INSERT INTO procrastinate_jobs (queue_name, task_name, args) VALUES (%s, %s, %s)"
        other.execute(job, ["follow-ups", "suggest_corrections", json.dumps({"pk": run})])
        wait_for_a_blocked_job(database)
        assert settled(desk, token, desk.call(token, "/api/claims/", CLAIM))["label"] == "SUPPORTS"
    eventually(corrected)


def test_fever_predict_with_strings_and_with_objects(desk, token):
    claims = [CLAIM["text"], "Harrowmere has an airport.", "Priya Ashdown is the mayor of Harrowmere."]
    objects = [{"id": n, "claim": claim} for n, claim in enumerate(claims)]
    for instances in (claims[:2], objects):
        reply = desk.call(token, "/predict?collection=Harrowmere+demo", {"instances": instances})
        predictions = reply["data"]["predictions"]
        assert reply["result"] == "success"
        assert [p["request_instance"] for p in predictions] == instances
        assert [p["predicted_label"] for p in predictions] == ["SUPPORTS", "REFUTES", "SUPPORTS"][: len(instances)]
        assert predictions[0]["predicted_evidence"][0] == ["courier-lido.md", 1]


def test_no_web_process_loads_a_model(desk, token):
    desk.call(token, "/api/search/?q=lido")
    web = [process for process in desk.descendants() if "web" in process.cmdline()]
    libraries = " ".join(mapped.path for process in web for mapped in process.memory_maps())
    assert "tantivy" in libraries
    assert not any(name in libraries for name in ("onnxruntime", "torch", "faiss"))
