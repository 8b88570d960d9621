from enum import IntEnum
from typing import Any

from faceeater.simcore.engine.chunk import Buffers, Column

