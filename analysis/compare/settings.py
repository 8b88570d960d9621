"""The dotted keys of a variant, as they read in a sentence."""

from collections.abc import Mapping

from faceeater.analysis.compare.summary import VariantRow
from faceeater.analysis.findings.words import listed, word
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.reading.words import fold
from faceeater.simcore.scenario.overrides import top_key

_LEAVES = {"only if": "condition", "enabled": "being in force", "blank": "being blank"}


def key_in_words(key: str) -> str:
    """Such as "the hand size" or "Annihilator's points"."""
    head, *rest = key.split(".")
    table, leaf = top_key(head), " ".join(rest[-1:]).replace("_", " ")
    if table in ("cards", "house_rules") and len(rest) > 1:
        return f"{rest[0]}'s {_LEAVES.get(leaf, leaf)}"
    if table == "policies":
        return "the players' " + " ".join(rest).replace("_", " ") if rest else "the policy"
    if table == "rulings" and rest:
        return f"the ruling on {leaf}"
    return {"players": "the number of players", "calls": "the call"}.get(
        table, f"the {leaf or table.replace('_', ' ')}"
    )


def setting_in_words(key: str, value: object) -> str:
    """Such as "3 players" or "the hand size at 11"."""
    head, _, rest = key.partition(".")
    table, text = top_key(head), word(value)
    if table == "players":
        return f"{text} players"
    for ruling in RULINGS if table == "rulings" else ():
        for reading, meaning in ruling.meanings.items():
            if (fold(ruling.key), fold(word(reading))) == (fold(rest), fold(text)):
                return f"the ruling “{meaning.removesuffix('.')}”"
    if table == "calls" or (table == "policies" and not rest):
        return f"{key_in_words(key)} “{text}”"
    return f"{key_in_words(key)} at {text if text.lstrip('+-').isdecimal() else f'“{text}”'}"


def settings_in_words(settings: Mapping[str, object]) -> str:
    """Several, as a list."""
    return listed([setting_in_words(key, value) for key, value in settings.items()], len(settings))


def variant_in_words(variant: VariantRow) -> str:
    """What makes a variant, or its name if it was given whole."""
    return settings_in_words(variant.changes) or f"“{variant.name}”"
