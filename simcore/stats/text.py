"""Estimates as plain text, with no more digits than their intervals support."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Decimal

from faceeater.simcore.stats.estimates import Estimate

UNKNOWN = "unknown"
NEGLIGIBLE = 0.0001  # a share


def decimals(estimate: Estimate) -> int:
    """The last decimal place worth showing: the half-width's first digit, or its second after a 1 or 2."""
    reach = estimate.half_width
    if not 0 < reach < math.inf:
        return 0 if float(estimate.value).is_integer() or reach else 2
    return -math.floor(math.log10(reach / 3))


def _number(number: float, places: int, signed: bool, rounding: str = ROUND_HALF_EVEN) -> str:
    if math.isinf(number):
        return "+∞" if number > 0 else "-∞"
    # Through 12 digits, so that 0.30000000000000004 is not rounded up to 0.4.
    rounded = Decimal(f"{number:.12g}").scaleb(places).to_integral_value(rounding).scaleb(-places)
    sign = "+" if signed and rounded else ""
    return f"{rounded + 0:{sign},.{max(places, 0)}f}"


def format_parts(estimate: Estimate, *, percent: bool = False, signed: bool = False) -> tuple[str, str]:
    """The value and the interval as two texts, such as "25.3%" and "24.9 to 25.7%".

    `percent` is for shares; with `signed`, for differences, they are in percentage points ("pp").
    Bounds are rounded outward.
    """
    if math.isnan(estimate.value):
        return UNKNOWN, "no data"
    shown = estimate.scaled(100) if percent else estimate
    places = max(decimals(shown), 0) if percent else decimals(shown)
    unit = "" if not percent else " pp" if signed else "%"
    value = _number(shown.value, places, signed) + unit
    if shown.low == shown.high:
        return value, "exact" if signed else f"{value} to {value}"
    if math.isinf(shown.low) and math.isinf(shown.high):
        return value, "too few games"
    low = _number(shown.low, places, signed, ROUND_FLOOR)
    high = _number(shown.high, places, signed, ROUND_CEILING) + unit
    if shown.value == shown.low == 0 and not signed:
        return "none seen", f"below {high}"
    return value, f"{low} to {high}"


def format_estimate(estimate: Estimate, *, percent: bool = False, signed: bool = False) -> str:
    """The value with its interval, such as "25.3% (24.9 to 25.7%)". See `format_parts`."""
    return "{} ({})".format(*format_parts(estimate, percent=percent, signed=signed))


def places_worth_reading(shown: Estimate) -> int:
    """The decimals that the interval supports, but no more than a reader wants: 84.5, not 84.502."""
    return min(decimals(shown), 2 if abs(shown.value) < 2 else 1 if abs(shown.value) < 100 else 0)


def brief_parts(estimate: Estimate, *, percent: bool = False, signed: bool = False) -> tuple[str, str]:
    """As `format_parts`, for sentences and figures. Tables keep every digit that is known."""
    shown = estimate.scaled(100 if percent else 1)
    places = places_worth_reading(shown)
    if places == decimals(shown) or not math.isfinite(shown.value + shown.half_width):
        return format_parts(estimate, percent=percent, signed=signed)
    if percent and not signed and estimate.low >= 0 and estimate.value < NEGLIGIBLE:
        return "almost none" if estimate.value else "none seen", f"below {rounded_up(shown.high, 2):.2f}%"
    unit = "" if not percent else " pp" if signed else "%"
    value, low, high = (
        f"{number + 0.0:{'+' if signed and number else ''},.{places}f}"
        for number in (
            round(shown.value, places),
            -rounded_up(-shown.low, places),
            rounded_up(shown.high, places),
        )
    )
    return value + unit, f"{low} to {high}{unit}"


def rounded_up(number: float, places: int) -> float:
    """To so many decimals; the error of a float does not tip it over."""
    return float(math.ceil(round(number * 10**places, 9)) / 10**places)


def whole_parts(estimate: Estimate) -> tuple[str, str]:
    """A quantile of whole numbers and its interval, which never need decimals."""
    if estimate.half_width < 3:
        return f"{estimate.value:,.0f}", f"{estimate.low:,.0f} to {estimate.high:,.0f}"
    return format_parts(estimate)
