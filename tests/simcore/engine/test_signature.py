"""The one place where the signatures are pinned."""

from faceeater.simcore.engine.signing import signature
from faceeater.simcore.mrface import engine as mrface

SIGNATURE = "f8e1de62f1029454"
MRFACE_SIGNATURE = "849bea69386b1964"


def test_play_is_unchanged():
    """A speed-up must keep it. A commit that means to change play updates it, and says so."""
    assert signature() == SIGNATURE


def test_the_play_of_mr_face_is_unchanged():
    assert mrface.signature() == MRFACE_SIGNATURE
