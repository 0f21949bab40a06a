"""Given this lead, this date and this process's own count, the lead becomes this."""

import pytest

from lettrine.streams.server_time import CATCH_UP_AFTER_MS, TOLERANCE_MS, Lead, began_on_a_step, corrected

NOW, HOUR = 1_800_000_000_000, 3_600_000


@pytest.mark.parametrize("drift", [-TOLERANCE_MS, 0, TOLERANCE_MS])
def test_a_steady_date_is_the_time(drift):
    assert corrected(Lead(), NOW + drift, NOW, stored=NOW - HOUR) == Lead()


@pytest.mark.parametrize("step", [-HOUR, -1000, 1000, HOUR])
def test_a_step_is_cancelled_and_so_is_the_step_back_from_it(step):
    lead = corrected(Lead(), NOW + step, NOW, stored=0)

    assert lead == Lead(-step, NOW)
    assert corrected(lead, NOW + step + 5000, NOW + 5000, stored=0) == lead
    assert corrected(lead, NOW + 6000, NOW + 6010, stored=0).ms == 0


def test_a_server_starts_at_the_date_or_else_at_the_latest_time_that_it_stored():
    assert corrected(Lead(), NOW + HOUR, None, stored=NOW) == Lead()
    assert corrected(Lead(), NOW - HOUR, None, stored=NOW) == Lead(HOUR, NOW)


def test_a_new_process_takes_the_lead_of_the_others():
    assert corrected(Lead(-HOUR, NOW), NOW + HOUR + 900, None, stored=NOW) == Lead(-HOUR, NOW)


def test_a_step_forward_that_lasts_is_followed_by_every_process():
    lead, later = Lead(-HOUR, NOW), NOW + CATCH_UP_AFTER_MS + 1

    caught_up = corrected(lead, later + HOUR, later, stored=0)

    assert caught_up == Lead(0, later + HOUR)
    assert corrected(caught_up, later + HOUR + 500, later + 500, stored=0) == caught_up


@pytest.mark.parametrize("lead", [Lead(HOUR, NOW), Lead(-3000, NOW)])
def test_time_never_goes_back_to_the_date_and_makes_no_jump_too_short_to_be_an_outage(lead):
    later = NOW + 100 * HOUR

    assert corrected(lead, later - lead.ms, later, stored=0) == lead


def test_a_machine_that_was_frozen_cannot_take_the_others_back():
    mistaken = corrected(Lead(), NOW, NOW - 30_000, stored=0)

    mended = corrected(mistaken, NOW + 500, NOW + 500, stored=0)

    assert mended.ms == 0
    assert corrected(mended, NOW + 1000, NOW - 29_000, stored=0) == mended


def settled(offsets, steps=None):
    """Have eight processes read in turn, each once a second. Return their offsets, and the lead's changes."""
    lead, own, stepped, changes = Lead(), {}, 0, 0
    for now in range(NOW, NOW + 20_000, 125):
        process, stepped = now // 125 % 8, stepped + (steps or {}).get(now - NOW, 0)
        better = corrected(lead, now + stepped, now + offsets[process], 0, own.get(process))
        if better != lead:
            lead, own[process], changes = better, better, changes + 1
        offsets[process] = stepped + lead.ms
    return offsets, changes


@pytest.mark.parametrize("behind", [400, 900, 1300, 30_000])
def test_processes_whose_counts_differ_soon_agree_on_the_latest(behind):
    assert settled([-behind, *[0] * 7]) == ([0] * 8, 2)
    assert settled([-behind] * 4 + [0] * 4)[0] == [0] * 8


@pytest.mark.parametrize("first", [-HOUR, -1000, 1000, HOUR])
@pytest.mark.parametrize("second", [-1000, 1000, HOUR])
def test_a_step_that_closely_follows_another_is_cancelled_too(first, second):
    for gap in range(125, 4000, 125):
        assert settled([0] * 8, {1000: first, 1000 + gap: second}) == ([0] * 8, 2)


def test_so_is_a_third():
    for gap in range(125, 1500, 125):
        assert settled([0] * 8, {1000: 1000, 1000 + gap: 1000, 1000 + 2 * gap: 1000})[0] == [0] * 8


@pytest.mark.parametrize("step", [-1000, 1000, HOUR])
def test_a_new_process_tells_a_step_that_it_began_on_from_a_later_one(step):
    cancelled = Lead(-step, NOW)

    assert began_on_a_step(Lead(), cancelled, date=NOW + step, counted=NOW + step)
    assert not began_on_a_step(Lead(), cancelled, date=NOW + step, counted=NOW)
    assert not began_on_a_step(Lead(), Lead(), date=NOW + step, counted=NOW)
    assert not began_on_a_step(None, cancelled, date=NOW + step, counted=NOW + step)
