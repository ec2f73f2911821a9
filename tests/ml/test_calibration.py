import numpy as np
import pytest

from factdesk.common.model_specs import verifier_spec
from ml.labels import LABELS
from ml.verification.calibration import UNCALIBRATED, Calibration, calibration_for, features


def test_fitting_recovers_known_odds():
    """A verifier that is always certain, and right 70% of the time, should come out at 70%."""
    certain = [np.log(np.where(np.arange(3) == said, 0.998, 0.001)) for said in range(3)]
    rows, labels = [], []
    for said in range(3):
        for truth in range(3):
            count = 700 if truth == said else 150
            rows += [features(certain[said], certain[said])] * count
            labels += [LABELS[truth]] * count
    fitted = Calibration.fit("v", "made up", rows, labels)
    assert list(fitted.probabilities(rows[0]).values()) == pytest.approx([0.7, 0.15, 0.15], abs=0.005)


def test_another_verifier_keeps_its_own_probabilities_until_it_is_calibrated(tmp_path):
    own = tmp_path / "calibration.json"
    assert "FEVER" in calibration_for(verifier_spec().source, own).fitted_on
    assert calibration_for("other", own) == UNCALIBRATED
    raw = features(np.log([0.1, 0.1, 0.8]), np.log([0.6, 0.3, 0.1]))
    assert list(UNCALIBRATED.probabilities(raw).values()) == pytest.approx([0.6, 0.3, 0.1])
    Calibration("other", "ours", UNCALIBRATED.weights, [0, 0, 1]).save(own)
    assert calibration_for("other", own).fitted_on == "ours"
