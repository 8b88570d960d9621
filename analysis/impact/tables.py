"""The tables of an `Impact`."""

from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl
from msgspec.structs import asdict

from faceeater.analysis.impact.summary import ImpactSummary, WeighedCard
from faceeater.analysis.results.columns import ESTIMATE_COLUMNS, estimate_columns, table_of
from faceeater.analysis.tally.cards import COUNTS, CardRow
from faceeater.simcore.stats.estimates import Estimate


def impact_tables(impact: ImpactSummary) -> dict[str, pl.DataFrame]:
    """By name."""
    use_columns: dict[str, type] = {"card": str, **dict.fromkeys(COUNTS, int)}
    for name in (*(f"{count}_per_game" for count in COUNTS), "stopped_share"):
        use_columns |= estimate_columns(name)
    return {
        "cards": table_of(
            map(_card, impact.cards),
            {"rank": int, "card": str, "type": str, "copies": int, "verdict": str, "flips": bool}
            | ESTIMATE_COLUMNS
            | {"simultaneous_low": float, "simultaneous_high": float}
            | estimate_columns("played")
            | {"reason": str}
            | estimate_columns("worth")
            | estimate_columns("worth_points"),
        ),
        "worth": table_of(
            _worth(impact),
            {"card": str, "players": int, "policy": str, "unit": str, "round": int} | ESTIMATE_COLUMNS,
        ),
        "effects": table_of(
            _effects(impact),
            dict.fromkeys(("card", "policy", "experiment", "measure"), str) | ESTIMATE_COLUMNS,
        ),
        "use": table_of((_use(card.use) for card in impact.cards), use_columns | {"most_stopped_by": str}),
        "combinations": table_of(
            (
                {"card": pair.cards[0], "other_card": pair.cards[1], **asdict(pair), **pair.synergy.to_dict()}
                for pair in impact.combinations
            ),
            {"card": str, "other_card": str, "played_together": int, "clear": bool} | ESTIMATE_COLUMNS,
        ),
    }


def _card(card: WeighedCard) -> dict[str, Any]:
    dealt = {**card.dealt.win_share.to_dict(), "simultaneous": card.dealt.simultaneous} if card.dealt else {}
    return asdict(card) | dealt | {"played": card.banned and card.banned.when_held}


def _use(use: CardRow) -> dict[str, Any]:
    per_game = {f"{count}_per_game": mean for count, mean in use.per_game.items()}
    return {**asdict(use), **per_game, "most_stopped_by": next(iter(use.stopped_by), None)}


def _worth(impact: ImpactSummary) -> Iterator[dict[str, Any]]:
    for players, cards in impact.sizes.items():
        for card in cards:
            for policy, at in impact.tables(card).items():
                row = {"card": card.card, "players": players, "policy": policy}
                figures = [("win_share", None, at.worth), ("points", None, at.worth_points)]
                for unit, number, found in [
                    *figures,
                    *(("win_share", *pair) for pair in enumerate(at.worth_by_round, 1)),
                ]:
                    yield row | {"unit": unit, "round": number} | (found.to_dict() if found else {})


def _effects(impact: ImpactSummary) -> Iterator[dict[str, Any]]:
    for card in impact.cards:
        for policy, at in impact.tables(card).items():
            experiments: dict[str, Mapping[str, Estimate]] = {
                "dealt": at.dealt.plain() if at.dealt else {},
                "banned": at.banned.plain() if at.banned else {},
                "removed": card.removed if card.removed and at is card else {},
            }
            for experiment, effects in experiments.items():
                row = {"card": card.card, "policy": policy, "experiment": experiment}
                yield from (row | {"measure": key} | effect.to_dict() for key, effect in effects.items())
