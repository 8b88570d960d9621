"""Helpers for the tests of playing and storing runs."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from polars.testing import assert_frame_equal

from faceeater.analysis.simulate import playing as run_playing
from faceeater.cli.main import main
from faceeater.simcore.storage.checksums import CHECKSUMS
from faceeater.simcore.storage.folders import LOCK
from faceeater.simcore.storage.output import PAGE_MARK

PART = 50  # games, at the default four seats and three rounds


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    """Import this to cut runs into parts of `PART` games, so that a small run has several."""
    monkeypatch.setattr(run_playing, "MAX_PART_SEAT_ROWS", PART * 4 * 3)


@pytest.fixture
def bare_pages(monkeypatch):
    """Import this where a page's contents do not matter, for drawing is slow."""
    for module in ("commands.report", "study.command"):
        monkeypatch.setattr(f"faceeater.analysis.{module}.as_page", lambda page: PAGE_MARK.decode())


def faceeater(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


def assert_same_run(one, other):
    assert list(one.tables) == list(other.tables)
    for name in one.tables:
        assert_frame_equal(one.table(name), other.table(name), check_exact=True)
    assert one.to_dict() == other.to_dict()


def contents(folder: Path):
    """Every file under `folder`, but for the lock and the lists of checksums."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name not in (LOCK, CHECKSUMS))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
