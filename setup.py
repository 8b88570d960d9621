"""Maps the source folders under the one name `faceeater` and compiles the engines."""

import hashlib
import os
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

# MSVC would otherwise bury the cause under complaints about the flags.
if sys.maxsize < 2**32:
    sys.exit("faceeater needs a 64-bit Python. Install one, and try again with it.")
if sys.platform == "win32":
    sys.exit(
        "faceeater cannot be compiled on Windows. Install its wheel, the file whose name ends in "
        "win_amd64.whl, with a Python for x64. See docs/install.md."
    )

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
# `make wheels` sets these two. With the stable ABI, one wheel serves every Python from 3.11 on.
WINDOWS_PYTHON = os.environ.get("FACEEATER_WINDOWS_PYTHON")
ABI3 = bool(WINDOWS_PYTHON or os.environ.get("FACEEATER_ABI3"))
MINGW = "x86_64-w64-mingw32-gcc"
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
    macros = [("FACEEATER_SOURCES_HASH", f'"{sources_hash()}"')] if signed else []
    return Extension(
        ".".join(("faceeater", *source.with_suffix("").parts)),
        [source.as_posix()],
        include_dirs=[source.parent.as_posix()],
        define_macros=[*macros, ("Py_LIMITED_API", "0x030B0000")] if ABI3 else macros,
        py_limited_api=ABI3,
        depends=[path.as_posix() for path in COMPILED if signed],
        extra_compile_args=[*FLAGS, *EXTRA_FLAGS],
        extra_link_args=EXTRA_FLAGS,
    )


class BuildForWindows(build_ext):
    """Compiles with MinGW against the Python in `WINDOWS_PYTHON`, and with none of this Python's flags."""

    def get_ext_filename(self, fullname: str) -> str:
        return f"{fullname.replace('.', '/')}.pyd"

    def build_extensions(self) -> None:
        # GCC spills AVX registers as if Windows aligned the stack to 32 bytes, and it does so only to 16.
        flags = ["-DMS_WIN64", "-DNDEBUG", "-fwrapv", "-Wa,-muse-unaligned-vector-move"]
        self.compiler.set_executables(
            compiler_so=[MINGW, *flags], linker_so=[MINGW, "-shared", "-static-libgcc", "-s"]
        )
        self.compiler.set_include_dirs([f"{WINDOWS_PYTHON}/include"])
        self.compiler.set_library_dirs([f"{WINDOWS_PYTHON}/libs"])
        self.compiler.set_libraries(["python3"])
        super().build_extensions()


OPTIONS = {"bdist_wheel": {"py_limited_api": "cp311"}} if ABI3 else {}
if WINDOWS_PYTHON:
    OPTIONS["bdist_wheel"]["plat_name"] = "win_amd64"

setup(
    packages=["faceeater"]
    + [f"faceeater.{folder}" for folder in FOLDERS]
    + [f"faceeater.{folder}.{inner}" for folder in FOLDERS for inner in find_packages(folder)],
    package_dir={"faceeater": "api"} | {f"faceeater.{folder}": folder for folder in FOLDERS},
    package_data={"": ["py.typed", "*.pyi", "*.toml", "presets/*", "templates/*"]},
    include_package_data=False,
    cmdclass={"build_ext": BuildForWindows} if WINDOWS_PYTHON else {},
    options=OPTIONS,
    ext_modules=cythonize(
        [extension(source) for source in sorted(Path("simcore").rglob("*.pyx"))],
        compiler_directives=DIRECTIVES,
        include_path=[DECLARED.as_posix(), "simcore/engine"],
    ),
)
