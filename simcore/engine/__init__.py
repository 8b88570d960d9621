"""The FaceEater engine: a Cython loop behind a typed face."""

from faceeater.simcore.engine.chunk import ENDINGS, OUTCOMES, SOURCES, Chunk
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.engine.signing import identity, signature

ENGINE_VERSION = 1

__all__ = ["ENDINGS", "ENGINE_VERSION", "OUTCOMES", "SOURCES", "Chunk", "Engine", "identity", "signature"]
