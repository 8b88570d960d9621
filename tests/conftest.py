import pytest

from faceeater.reports.drawing import Image
from faceeater.reports.html import templates


@pytest.fixture
def no_drawing(monkeypatch):
    """Drawing is slow, and has tests of its own."""
    monkeypatch.setitem(templates().globals, "image", lambda chart, layout: Image("data:,", 1, 1))
    templates().cache.clear()
    yield
    templates().cache.clear()
