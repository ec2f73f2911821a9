import numpy as np
import pytest

from factdesk.common.model_specs import verifier_specs
from ml.labels import LABELS, Label
from ml.verification.calibration import Calibration, Head, calibration_for, first_features, second_features
from ml.verification.fitting import Example, fit

CERTAIN = [np.log(np.where(np.arange(3) == said, 0.998, 0.001)) for said in range(3)]
SAYS = [first_features(row, row) for row in CERTAIN]


def shares(head, features):
    return list(head.probabilities(features).values())


def test_fitting_recovers_known_odds():
    """A verifier that is always certain, and right 70% of the time, should come out at 70%."""
    examples = [
        Example(SAYS[said], LABELS[truth], weight=700 if truth == said else 150)
        for said in range(3)
        for truth in range(3)
    ]
    fitted = fit(["v"], "made up", examples)
    assert shares(fitted.first, SAYS[0]) == pytest.approx([0.7, 0.15, 0.15], abs=0.005)
    assert not fitted.second.is_fitted


def test_an_excused_row_does_not_teach_the_head_to_guess():
    """With half the rows true and half false, a full excuse makes "not enough info" the only safe answer."""
    coin = [Example(SAYS[2], label, weight=500) for label in LABELS[:2]]
    assert shares(fit(["v"], "", coin).first, SAYS[2]) == pytest.approx([0.5, 0.5, 0], abs=0.01)
    assert (
        fit(["v"], "", [e._replace(excuse=1) for e in coin]).first.probabilities(SAYS[2])[Label.NOT_ENOUGH_INFO] > 0.99
    )


def test_an_unfitted_head_passes_on_the_last_reading():
    first = first_features(np.log([0.1, 0.1, 0.8]), np.log([0.6, 0.3, 0.1]))
    assert shares(Head(), first) == pytest.approx([0.6, 0.3, 0.1])
    assert shares(Head(), np.append(first, second_features(np.log([0.2, 0.7, 0.1])))) == pytest.approx([0.2, 0.7, 0.1])


def test_a_fit_holds_only_for_the_verifiers_that_it_names(tmp_path):
    own, (base, large) = tmp_path / "calibration.json", (spec.identity for spec in verifier_specs())
    shipped = calibration_for([base, large], own)
    assert "FEVER" in shipped.fitted_on
    assert shipped.second.is_fitted
    assert calibration_for([base, "other"], own) == Calibration([base, "other"], shipped.fitted_on, shipped.first)
    assert calibration_for(["other", large], own) == Calibration()
    Calibration(["other"], "ours", shipped.first).save(own)
    assert calibration_for(["other"], own).fitted_on == "ours"
