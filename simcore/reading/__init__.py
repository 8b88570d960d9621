"""Files, numbers and words as people write them."""

from faceeater.simcore.reading.files import decode, name_from_path, place_of, read_bytes
from faceeater.simcore.reading.toml_files import parse_toml, read_toml
from faceeater.simcore.reading.values import (
    MAX_GAMES,
    MAX_SEED,
    FrozenDict,
    parse_count,
    read_bool,
    read_float,
    read_int,
    read_list,
    read_mapping,
    read_seed,
    read_table,
    read_text,
)
from faceeater.simcore.reading.words import (
    MAX_NAME_LENGTH,
    fold,
    located,
    match,
    nearest,
    plain,
    refuse,
    show,
)

__all__ = [
    "MAX_GAMES", "MAX_NAME_LENGTH", "MAX_SEED", "FrozenDict", "decode", "fold", "located", "match",
    "name_from_path", "nearest", "parse_count", "parse_toml", "place_of", "plain", "read_bool", "read_bytes",
    "read_float", "read_int", "read_list", "read_mapping", "read_seed", "read_table", "read_text",
    "read_toml", "refuse", "show",
]  # fmt: skip
