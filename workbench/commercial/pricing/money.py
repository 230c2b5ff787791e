"""Rounding and writing money in a currency's own minor unit."""

from decimal import ROUND_HALF_UP, Decimal
from functools import cache


@cache
def places(currency: str) -> int:
    """Two for pounds, none for yen, three for dinars."""
    from babel.numbers import get_currency_precision

    return get_currency_precision(currency)


@cache
def sign(currency: str) -> str:
    from babel.numbers import get_currency_symbol

    symbol = get_currency_symbol(currency, "en_US")
    return f"{symbol} " if symbol[-1].isalpha() else symbol


def currency_code(text: str) -> str:
    from babel.numbers import is_currency

    code = text.strip().upper()
    if not is_currency(code):
        raise ValueError(f"“{text}” is not a currency code, such as GBP, EUR or USD")
    return code


def has_a_dollar_sign(code: str) -> bool:
    from babel.numbers import get_currency_name

    return get_currency_name(code, locale="en").endswith(("Dollar", "Peso"))


def one_spelling(number: Decimal) -> Decimal:
    """So that 5 and 5.0 have one hash."""
    return Decimal(f"{number.normalize():f}")


def rounded(amount: Decimal, currency: str) -> Decimal:
    """Halves go up, as they do in a spreadsheet."""
    return amount.quantize(Decimal(1).scaleb(-places(currency)), ROUND_HALF_UP)


def written(amount: Decimal, currency: str) -> str:
    return f"{'-' if amount < 0 else ''}{sign(currency)}{rounded(abs(amount), currency):,f}"


def percent(number: Decimal) -> str:
    return f"{number.quantize(Decimal('0.01'), ROUND_HALF_UP).normalize():f}%"
