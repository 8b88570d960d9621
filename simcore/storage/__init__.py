"""Results folders, the parts of a run in them, and single files."""

from faceeater.simcore.storage.checksums import add_files
from faceeater.simcore.storage.files import PathLike, as_folder, atomic, write_atomically
from faceeater.simcore.storage.folders import CSV_FOLDER, NEW, PAGE_NAME, PROGRESS, locked
from faceeater.simcore.storage.manifest import (
    MANIFEST,
    RECORDS,
    SCENARIO_FILE,
    LostManifestError,
    holds_parts,
    read_manifest,
    write_manifest,
)
from faceeater.simcore.storage.output import OutputFile
from faceeater.simcore.storage.parts import (
    PART_TABLES,
    PLAYS,
    DamagedPartError,
    FolderStore,
    MemoryStore,
    Part,
    check_scannable,
    parquet_bytes,
)
from faceeater.simcore.storage.tables import play_table, row_tables

__all__ = [
    "CSV_FOLDER", "MANIFEST", "NEW", "PAGE_NAME", "PART_TABLES", "PLAYS", "PROGRESS", "RECORDS",
    "SCENARIO_FILE", "DamagedPartError", "FolderStore", "LostManifestError", "MemoryStore", "OutputFile",
    "Part", "PathLike", "add_files", "as_folder", "atomic", "check_scannable", "holds_parts", "locked",
    "parquet_bytes", "play_table", "read_manifest", "row_tables", "write_atomically", "write_manifest",
]  # fmt: skip
