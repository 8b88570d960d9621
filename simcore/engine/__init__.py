"""The FaceEater engine: a Cython loop behind a typed face."""

from faceeater.simcore.engine.chunk import Chunk
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.engine.signing import identity, signature

ENGINE_VERSION = 1

__all__ = ["ENGINE_VERSION", "Chunk", "Engine", "identity", "signature"]
