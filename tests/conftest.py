import pytest

from faceeater.reports import page as pages
from faceeater.reports.drawing import Image


@pytest.fixture
def no_drawing(monkeypatch):
    """Drawing is slow, and has tests of its own."""
    monkeypatch.setitem(pages.templates().globals, "image", lambda chart, layout: Image("data:,", 1, 1))
    pages.templates().cache.clear()
    yield
    pages.templates().cache.clear()
