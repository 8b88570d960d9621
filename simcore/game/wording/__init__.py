"""Cards and house rules in plain English, written from their definitions."""

from faceeater.simcore.game.wording.answers import answers_text
from faceeater.simcore.game.wording.rules import rule_sentences
from faceeater.simcore.game.wording.table import ANY_TABLE, Table
from faceeater.simcore.game.wording.texts import card_text, rule_text

__all__ = ["ANY_TABLE", "Table", "answers_text", "card_text", "rule_sentences", "rule_text"]
