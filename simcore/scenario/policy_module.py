"""Runs a policy's file, and the modules beside it that it imports, apart from those of any other policy.

Python keeps one module under each name, so two folders could not each have a `knobs.py`. Here a file's folder
becomes a package with a name of its own, and the file's `import knobs` is turned toward that.
"""

import builtins
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source, spec_from_file_location
from itertools import count
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any

_numbers = count(1)
_latest: dict[Path, "PolicyModule"] = {}
_running = RLock()


class PolicyModule(MetaPathFinder, Loader):
    """A file that has been run. `sources` holds its text, and that of each neighbour imported so far."""

    def __init__(self, path: Path, sources: Mapping[Path, bytes]) -> None:
        self.path, self.sources = path, dict(sources)
        self._package = f"faceeater_policy_{next(_numbers)}"
        self._is_neighbour, self._is_running = cache(self._finds_beside), False
        self._imported = sys.modules.copy()
        self.module = ModuleType(f"{self._package}.{path.stem}")
        self.module.__file__ = str(path)

    @classmethod
    def load(cls, path: Path, sources: Mapping[Path, bytes]) -> "PolicyModule":
        """The file, run again only if it or a neighbour has changed. `sources` stand in for the disk."""
        with _running:
            last = _latest.get(path)
            if not last or any(text != _read(file, sources) for file, text in list(last.sources.items())):
                (last := cls(path, sources))._run()
                _latest[path] = last
            return last

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        package, *names = name.split(".")
        if package != self._package or not (file := self._file(names)):
            return None
        inside = [str(file.parent)] if file.name == "__init__.py" else None
        return spec_from_file_location(name, file, loader=self, submodule_search_locations=inside)

    def exec_module(self, module: ModuleType) -> None:
        file = Path(str(module.__file__))
        text = self.sources[file] = _read(file, self.sources) or b""
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        exec(compile(decode_source(text), file, "exec"), vars(module))

    def _run(self) -> None:
        """As an import would, so that `if __name__ == "__main__"` guards the rest."""
        folder, package = str(self.path.parent), ModuleType(self._package)
        package.__path__ = [folder]
        sys.modules.update({self._package: package, self.module.__name__: self.module})
        sys.meta_path.insert(0, self)
        # For `import_module` and pickles, which go by plain names: lent only while the file runs.
        sys.path.insert(0, folder)
        self._is_running = True
        try:
            self.exec_module(self.module)
        finally:
            self._is_running = False
            sys.path.remove(folder)
            for name in sys.modules.keys() - self._imported.keys():
                if self._is_neighbour(name.partition(".")[0]):
                    del sys.modules[name]

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or not self._is_neighbour(top):
            return builtins.__import__(name, globals, locals, fromlist, level)
        builtins.__import__(f"{self._package}.{name}", globals, locals, fromlist)
        if self._is_running:
            sys.modules.setdefault(name, sys.modules[f"{self._package}.{name}"])
        return import_module(f"{self._package}.{name if fromlist else top}")

    def _finds_beside(self, name: str) -> bool:
        file, folder = self._file([name]), self.path.parent / name
        if name in sys.stdlib_module_names and name in self._imported:
            return False
        if file is None:  # a folder with no __init__.py hides no library of its name
            return folder.is_dir() and not self._is_elsewhere(name)
        # What a notebook has itself imported from there, and may have altered, is shared with it.
        return getattr(self._imported.get(name), "__file__", None) != str(file)

    def _is_elsewhere(self, name: str) -> bool:
        others = [entry for entry in sys.path if Path(entry).absolute() != self.path.parent]
        spec = PathFinder.find_spec(name, others)
        return name in self._imported or name in sys.stdlib_module_names or bool(spec and spec.loader)

    def _file(self, names: Sequence[str]) -> Path | None:
        *folders, name = names
        folder = self.path.parent.joinpath(*folders)
        files = (folder / name / "__init__.py", folder / f"{name}.py")
        return next((file for file in files if file in self.sources or file.is_file()), None)


def _read(file: Path, sources: Mapping[Path, bytes]) -> bytes | None:
    if file in sources:
        return sources[file]
    return file.read_bytes() if file.is_file() else None
