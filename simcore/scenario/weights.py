"""What a learned policy has learned: rows of small integers, which its file holds as one line of text."""

import base64
import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib import resources
from tomllib import loads

import msgspec
import numpy as np
from numpy.typing import NDArray

from faceeater.simcore.reading.words import refuse, show

Rows = NDArray[np.int16]

# These follow engine/network.h and engine/players/learned/layout.pxi, which says what each row stands for.
LAYOUT = 1
WIDTH = 32
CEILING = 1023
SHARED_ROWS = 1945
CARD_ROWS = 6

# presets/NAME.weights. Results name them, so none may change.
SHIPPED = ("tamed-1", "tamed-small-1", "warm-1", "shipped-1")
MAX_BYTES = 1_000_000


@dataclass(frozen=True)
class Weights:
    """The rows that all cards share, and then a block for each card by name."""

    layout: int
    cards: tuple[str, ...] = field(repr=False)
    game: str  # a mark of the cards and rules that they last learned
    history: tuple[str, ...]  # the commands that made them
    values: bytes = field(repr=False)  # little-endian
    others: tuple[bytes, ...] = field(default=(), repr=False)  # further trainings, which adapting packs

    @classmethod
    def of(cls, rows: Rows, cards: Sequence[str], game: str, history: Sequence[str]) -> "Weights":
        return cls(LAYOUT, tuple(cards), game, tuple(history), rows.astype("<i2").tobytes())

    def rows(self, cards: Sequence[str]) -> Rows:
        """Laid out for a deck of these cards. One that they have never met gets zeros."""
        own = np.frombuffer(self.values, "<i2").reshape(-1, WIDTH)
        blocks = dict(zip(self.cards, own[SHARED_ROWS:].reshape(-1, CARD_ROWS, WIDTH), strict=True))
        unknown = np.zeros((CARD_ROWS, WIDTH), np.int16)
        return np.concatenate([own[:SHARED_ROWS], *(blocks.get(card, unknown) for card in cards)])

    @cached_property
    def text(self) -> str:
        """As a policy file holds them."""
        shipped = next((name for name in SHIPPED if self == _shipped(name)), None)
        return shipped or packed(self)

    @property
    def digest(self) -> str:
        """A short name for these very numbers."""
        return hashlib.sha256(self.values).hexdigest()[:12]


def packed(weights: Weights) -> str:
    """In full, as one line of text."""
    return base64.b64encode(zlib.compress(msgspec.msgpack.encode(weights))).decode()


def read_weights(value: object) -> Weights:
    """The `weights` of a policy file: a shipped version's name, or the text that `train` wrote."""
    if isinstance(value, Weights):
        return value
    if not isinstance(value, str):
        refuse("weights", f"expected {show(SHIPPED[-1])} or the text that `train` wrote, got {show(value)}.")
    return _shipped(value) if value in SHIPPED else _decode(value)


@cache
def _shipped(name: str) -> Weights:
    file = resources.files("faceeater.simcore.scenario").joinpath("presets", f"{name}.weights")
    return _decode(loads(file.read_text("utf-8"))["weights"])


@lru_cache(maxsize=16)  # each seat of a stored scenario holds the same text
def _decode(text: str) -> Weights:
    try:
        inflater = zlib.decompressobj()
        packed = inflater.decompress(base64.b64decode(text), MAX_BYTES)
        weights = msgspec.msgpack.decode(packed, type=Weights) if inflater.eof else None
    except (ValueError, zlib.error, msgspec.DecodeError):
        weights = None
    if weights and weights.layout != LAYOUT:
        refuse("weights", "another version of faceeater made these. Run `faceeater train` again.")
    if weights is None or not _is_whole(weights):
        refuse(
            "weights",
            f"these are neither {show(SHIPPED[-1])} nor the whole text that `train` wrote. Copy the file "
            "again, or run `faceeater train` again.",
        )
    return weights


def _is_whole(weights: Weights) -> bool:
    if len(weights.values) != 2 * WIDTH * (SHARED_ROWS + CARD_ROWS * len(weights.cards)):
        return False
    values = np.frombuffer(weights.values, "<i2")
    return bool(values.min() >= -CEILING and values.max() <= CEILING and not values[:WIDTH].any())
