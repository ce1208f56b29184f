import pytest

from castle import Rules, Survey


def counts(winnable, lost, unsettled):
    return Survey(Rules.named("citadel"), winnable, lost, unsettled)


@pytest.mark.parametrize(
    ("survey", "centre", "half_width"),
    [
        (counts(1_362_720, 635_919, 1_361), 68.170, 0.099),
        (counts(1_021_425, 973_933, 4_642), 51.187, 0.186),
        (counts(819_371, 180_472, 157), 81.945, 0.084),
    ],
)
def test_the_interval_is_the_one_that_blake_and_gent_publish(survey, centre, half_width):
    low, high = survey.interval
    assert 50 * (high + low) == pytest.approx(centre, abs=0.001)
    assert 50 * (high - low) == pytest.approx(half_width, abs=0.001)


def test_the_interval_is_wilsons_for_small_counts():
    assert counts(8, 2, 0).interval == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert counts(10, 0, 0).interval == (pytest.approx(0.7225, abs=1e-4), 1)


def test_with_nothing_settled_any_share_is_possible():
    assert counts(0, 0, 0).interval == counts(0, 0, 50).interval == (0, 1)
