"""Maps the source folders under the one name `faceeater` and compiles the engines."""

import hashlib
import os
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

FOLDERS = ("simcore", "analysis", "reports", "web", "cli")
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
}
# Packing the halves of a 128-bit mask into a vector stalls on the stores that have just made them.
FLAGS = ["-O3", "-g0", "-fno-tree-slp-vectorize"]
# Without this, the card language's code uses up GCC's allowance for inlining, and the hot loop gets less.
FLAGS += ["--param=inline-unit-growth=100"]
# Unlike CFLAGS these come last, so they win. `make sanitize` uses them; -O0 builds in seconds.
EXTRA_FLAGS = os.environ.get("FACEEATER_CFLAGS", "").split()
DECLARED = Path("build/declared")


def declarations() -> list[Path]:
    """The engine's constants and its list of verbs, written from the Python sources as they lie here."""
    sys.modules["faceeater"] = package = ModuleType("faceeater")
    package.__path__ = ["."]
    return import_module("faceeater.simcore.engine.declarations").write_declarations(DECLARED)


COMPILED = sorted(path for path in Path("simcore").rglob("*") if path.suffix in (".pyx", ".pxi", ".h"))
COMPILED += declarations()


def sources_hash() -> str:
    """Compiled in, so that a stale build cannot pass for a fresh one."""
    return hashlib.sha256("".join(path.read_text("utf-8") for path in COMPILED).encode()).hexdigest()


def extension(source: Path) -> Extension:
    """One extension per `.pyx`. The main engine carries the hash, so any change rebuilds it."""
    signed = source.stem == "_engine"
    return Extension(
        ".".join(("faceeater", *source.with_suffix("").parts)),
        [source.as_posix()],
        include_dirs=[source.parent.as_posix()],
        define_macros=[("FACEEATER_SOURCES_HASH", f'"{sources_hash()}"')] if signed else [],
        depends=[path.as_posix() for path in COMPILED if signed],
        extra_compile_args=[*FLAGS, *EXTRA_FLAGS],
        extra_link_args=EXTRA_FLAGS,
    )


# MSVC would otherwise bury the cause under complaints about the flags.
if sys.platform == "win32" or sys.maxsize < 2**32:
    sys.exit("faceeater needs a 64-bit Linux or macOS with GCC or Clang; on Windows, install it inside WSL.")

setup(
    packages=["faceeater"]
    + [f"faceeater.{folder}" for folder in FOLDERS]
    + [f"faceeater.{folder}.{inner}" for folder in FOLDERS for inner in find_packages(folder)],
    package_dir={"faceeater": "api"} | {f"faceeater.{folder}": folder for folder in FOLDERS},
    package_data={"": ["py.typed", "*.pyi", "*.toml", "presets/*", "templates/*"]},
    include_package_data=False,
    ext_modules=cythonize(
        [extension(source) for source in sorted(Path("simcore").rglob("*.pyx"))],
        compiler_directives=DIRECTIVES,
        include_path=[DECLARED.as_posix(), "simcore/engine"],
    ),
)
