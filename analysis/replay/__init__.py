"""What happened in one game?"""

from faceeater.analysis.replay.command import Replay, ReplaySummary, replay
from faceeater.analysis.replay.find import notable_games
from faceeater.analysis.replay.hands import in_order
from faceeater.analysis.replay.story import as_text, say_totals, tell
from faceeater.analysis.replay.table import events_table

__all__ = [
    "Replay",
    "ReplaySummary",
    "as_text",
    "events_table",
    "in_order",
    "notable_games",
    "replay",
    "say_totals",
    "tell",
]
