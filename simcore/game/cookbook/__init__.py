"""Cards and house rules to start from. The manual prints these files, and the workbench offers them."""

from pathlib import Path

BOOKS = sorted(Path(__file__).parent.glob("*.toml"))
