"""The FaceEater engine: a Cython loop behind a typed face."""

ENGINE_VERSION = 1
