"""The one place where the signature is pinned."""

from faceeater.simcore.engine.signing import signature

SIGNATURE = "f8e1de62f1029454"


def test_play_is_unchanged():
    """A speed-up must keep it. A commit that means to change play updates it, and says so."""
    assert signature() == SIGNATURE
