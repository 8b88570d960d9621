"""Cards and house rules to start from. The workbench offers them, and the reference prints them."""

from pathlib import Path

BOOKS = sorted(Path(__file__).parent.glob("*.toml"))
