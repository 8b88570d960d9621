"""Results folders, and the parts of a run in them."""

from faceeater.simcore.storage.files import PathLike, as_folder, atomic, check_file, write_atomically
from faceeater.simcore.storage.folders import (
    CSV_FOLDER,
    PAGE_NAME,
    PROGRESS,
    claimed,
    fresh_folder,
    is_our_page,
    locked,
    remove_derived,
    replacing,
)
from faceeater.simcore.storage.manifest import (
    MANIFEST,
    RECORDS,
    SCENARIO_FILE,
    LostManifestError,
    holds_parts,
    read_manifest,
    write_manifest,
)
from faceeater.simcore.storage.parts import (
    PART_TABLES,
    DamagedPartError,
    FolderStore,
    MemoryStore,
    Part,
    check_scannable,
    parquet_bytes,
)
from faceeater.simcore.storage.tables import row_tables

__all__ = [
    "CSV_FOLDER",
    "MANIFEST",
    "PAGE_NAME",
    "PART_TABLES",
    "PROGRESS",
    "RECORDS",
    "SCENARIO_FILE",
    "DamagedPartError",
    "FolderStore",
    "LostManifestError",
    "MemoryStore",
    "Part",
    "PathLike",
    "as_folder",
    "atomic",
    "check_file",
    "check_scannable",
    "claimed",
    "fresh_folder",
    "holds_parts",
    "is_our_page",
    "locked",
    "parquet_bytes",
    "read_manifest",
    "remove_derived",
    "replacing",
    "row_tables",
    "write_atomically",
    "write_manifest",
]
