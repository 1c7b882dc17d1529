import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.answers import answer_key, one_slip_apart


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Citroën", "CITROEN"),
        ("Škoda", " skoda "),
        ("Rolls-Royce", "rolls royce"),
        ("McDonald’s", "mcdonalds"),
        ("Hawaiʻi", "hawaii"),
        ("Nike™", "nike"),
        ("Disney+", "disney"),
        ("C++", " c + + !"),
        ("C♯", "ｃ＃"),
        ("X", "#x."),
        ("Ørsted", "orsted"),
        ("Łódź", "lodz"),
        ("Straße", "STRASSE"),
        ("İş Bankası", "is bankasi"),
        ("Việt Đức", "viet duc"),
        ("ＢＭＷ", "bmw"),
        ("Au\u200bdi", "audi"),
        ("Ёлка", "елка"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΥΣ"),
        ("أَرامـكو", "ارامكو"),
        ("שָׁלוֹם", "שלום"),
        ("トヨタ", "とよた"),
        ("マツダ", "ﾏﾂﾀﾞ"),
        ("현대 자동차", "현대자동차"),
        ("٧ Up", "7up"),
        ("❤️", "❤"),
    ],
)
def test_the_same_answer(name, typed):
    assert answer_key(name) == answer_key(typed) != ""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("妈", "马"),
        ("パン", "バン"),
        ("ビル", "ビール"),
        ("कल", "काल"),
        ("दिन", "दीन"),
        ("ไม่", "ไม้"),
        ("기아", "가이"),
        ("A3", "A4"),
        ("C", "C++"),
        ("C", "C#"),
        ("C++", "C#"),
        ("∞", "÷"),
    ],
)
def test_different_answers(one, other):
    assert answer_key(one) != answer_key(other)


@pytest.mark.parametrize("text", ["", "  ", "?!", "\u200b", "\u0301"])
def test_no_answer(text):
    assert answer_key(text) == ""


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_a_mac_and_a_pc_spell_the_same_key(text):
    assert answer_key(unicodedata.normalize("NFD", text)) == answer_key(unicodedata.normalize("NFC", text))


@pytest.mark.parametrize(
    ("guess", "name", "expected"),
    [
        ("ferari", "ferrari", True),
        ("toyotta", "toyota", True),
        ("hyundia", "hyundai", True),
        ("mazde", "mazda", True),
        ("mazda", "mazda", False),
        ("masde", "mazda", False),
        ("bat", "cat", False),
        ("1914", "1918", False),
    ],
)
def test_one_slip(guess, name, expected):
    assert one_slip_apart(guess, name) is expected
