from typing import Any

import numpy as np
from numpy.typing import NDArray

SIZES: dict[str, int]

class Loop:
    def __init__(self, setup: dict[str, Any]) -> None: ...
    def play(
        self, seed: int, games: NDArray[np.int64], rows: NDArray[np.int32], points: NDArray[np.int32]
    ) -> None: ...
    def final_table(self, seed: int, game: int) -> dict[str, Any]: ...
