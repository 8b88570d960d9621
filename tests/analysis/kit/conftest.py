"""Kits that several tests read. Pictures take most of a kit's time, so only the tests of them draw any."""

import pytest
from printed_kits import EDITION

import faceeater as fe
from faceeater.analysis.kit.printing import scores, tabletop


@pytest.fixture(scope="session")
def edition_kit(tmp_path_factory):
    """The whole kit, pictures and all."""
    out = tmp_path_factory.mktemp("kits") / "second edition"
    fe.kit(EDITION, out=out)
    return out


@pytest.fixture
def make(tmp_path, monkeypatch):
    """`fe.kit` into `tmp_path / "kit"`, with a short workbook and no sheets for Tabletop Simulator."""
    monkeypatch.setattr(tabletop, "_sheet", lambda *_: b"not drawn")
    monkeypatch.setattr(scores, "WORKBOOK_GAMES", 2)

    def made(scenario=None, **options):
        return fe.kit(scenario, **{"out": tmp_path / "kit"} | options)

    return made


@pytest.fixture
def out(tmp_path):
    return tmp_path / "kit"
