import json

import pytest
from django.core.management import CommandError, call_command

from factdesk.common.model_specs import verifier_specs
from ml.verification.calibration import calibration_for

ENDINGS = {"SUPPORTS": "is a town", "REFUTES": "is not a town", "NOT ENOUGH INFO": "has a famous bakery"}


def labelled(path, towns):
    rows = (
        {"claim": f"Orla {n} {ending}.", "label": label, "documents": [{"text": f"Orla {n} is a market town."}]}
        for n in range(towns)
        for label, ending in ENDINGS.items()
    )
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_a_desks_own_fit_replaces_the_shipped_one(db, tmp_path):
    own = tmp_path / "calibration.json"
    call_command("calibrate", labelled(tmp_path / "ours.jsonl", 30), "--output", own, "--credit", "invented claims")
    assert calibration_for([spec.identity for spec in verifier_specs()], own).fitted_on == "invented claims"


def test_too_few_claims_are_refused(db, tmp_path):
    with pytest.raises(CommandError, match="30 claims of each label"):
        call_command("calibrate", labelled(tmp_path / "ours.jsonl", 2), "--output", tmp_path / "calibration.json")
