import pytest
from web_user import user_of

from faceeater.web.weigher import Weighing

FILE = """\
# My expansion
name = "Tolls"  # for now

[rules]
hand_size = 12  # one fewer

# The first card that I made
[cards.Toll]
numbers = { rate = 50 }  # was 40
effects = [{ do = "score", who = "target", points = "rate * each.cards" }]

# And the second
[cards.Bunker]
effects = [{ do = "shield", who = "me", turns = 2 }]
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "tolls.toml").write_bytes(FILE.encode())
    return path


@pytest.fixture
def no_weighing(monkeypatch):
    monkeypatch.setattr(Weighing, "start", lambda self: None)


@pytest.fixture
def user(file, no_weighing):
    with user_of(file) as user:
        yield user
