import logging
import time

from sound_card import wait_until

from assistant.runtime.clock import Clock
from assistant.runtime.process import kept_awake


def test_sleep_is_held_off_through_wakepy(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    with kept_awake(screen_too=False) as holding:
        assert wait_until(holding.is_set, "wakepy")


def test_cooking_goes_on_quietly_where_sleep_cannot_be_held_off(monkeypatch, caplog):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    with caplog.at_level(logging.ERROR), kept_awake(screen_too=True) as holding:
        assert not holding.wait(0.3)
    assert caplog.records == []


def test_the_real_clock_takes_no_notice_of_the_system_clock(monkeypatch):
    clock = Clock()
    before = clock.stamp()
    monkeypatch.setattr(time, "time", lambda: before.wall + 86_400)
    assert 0 <= clock.now() - before.steady < 3600
