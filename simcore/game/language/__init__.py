"""The card language: cards and house rules as a designer writes them."""

from faceeater.simcore.game.language.compiler import program_of, rule_programs
from faceeater.simcore.game.language.definition import Deed, Definition
from faceeater.simcore.game.language.expression import Amount

__all__ = ["Amount", "Deed", "Definition", "program_of", "rule_programs"]
