"""Files as editors save them, and values as people type them."""

import codecs
import pickle
import re
import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.printed import ALIASES
from faceeater.simcore.reading.files import decode
from faceeater.simcore.reading.toml_files import MAX_FILE_BYTES, parse_toml, read_toml
from faceeater.simcore.reading.toml_repair import repair
from faceeater.simcore.reading.values import FrozenDict, parse_count, read_seed

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)

TEXT = 'name = "Règles d\u2019été"\n[rules]\nhand_size = 11\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "cp1252"),
    ],
)
def test_encodings_and_line_ends(tmp_path, mark, encoding, line_end):
    path = tmp_path / "house.toml"
    path.write_bytes(mark + TEXT.replace("\n", line_end).encode(encoding))
    assert read_toml(path) == {"name": "Règles d\u2019été", "rules": {"hand_size": 11}}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@seeded
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=12))
def test_a_short_file_in_any_script_is_read_as_it_was_written(encoding, name):
    text = f'name = "{name}"\n'
    assert decode(text.encode(encoding), "house.toml") == text


@pytest.mark.parametrize(
    "name", ["\u00bd", "\u00c5\u00c4\u00d6", "\u20ac", "Pi\u00f1ata", "\u00a35", "Zo\u00eb"]
)
@pytest.mark.parametrize("form", ['name="{}"', 'name = "{}"\n', "# {}\nplayers = 4\n"])
def test_a_short_file_from_windows_is_read_as_it_was_written(name, form):
    assert decode(form.format(name).encode("cp1252"), "house.toml") == form.format(name)


@pytest.mark.parametrize(
    ("text", "document"),
    [
        ("ace = \u201clow\u201d", {"ace": "low"}),
        ('ace = "low\u201d', {"ace": "low"}),
        ("ace = \u2018low\u2019", {"ace": "low"}),
        ("ace = low  # it's \u201cdoubtful", {"ace": "low"}),
        ("points\u00a0=\u00a0\u2212200", {"points": -200}),
        ("hand size = 13\nblank = True", {"hand size": 13, "blank": True}),
        ("```toml\nplayers = 5\n```", {"players": 5}),
        ("games = 1,000,000", {"games": "1,000,000"}),
        ("call = two sets, limit three", {"call": "two sets, limit three"}),
        ("[cards.Soul Snatcher]\n[cards.Été]", {"cards": {"Soul Snatcher": {}, "Été": {}}}),
        ('a b = "x = \u2013 \u201cy\u201d # z"', {"a b": "x = \u2013 \u201cy\u201d # z"}),
        (
            "s = [\n {end turn = TRUE, on = 2},\n [7r, d5],\n]",
            {"s": [{"end turn": True, "on": 2}, ["7r", "d5"]]},
        ),
    ],
)
def test_slips_with_a_plain_meaning_are_mended(text, document):
    assert parse_toml(text, "house.toml") == document


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"players = 4\nplayers = 5\n", "line 2 .*given twice"),
        (b"[rules]\n[rules]\n", "line 2 .*given twice"),
        (b"\n\nplayers: 4\n", "line 3 .*`players: 4`.*key = value"),
        (b'name = "open\nplayers = 4\n', "line 1 .*closing quote"),
        (b'calls = ["a"\n"b"]\n', "missing comma"),
        (b'policy = "C:\\Users\\bot.toml"', "single quotes"),
        (b'{"players": 4}', "JSON"),
        (b"PK\x03\x04", r"not plain text.*card list"),
        (b"Card,Copies,Points\nAnnihilator,2,300\n", r"spreadsheet.*card list"),
        (b"My deck\n\nCard;Copies\nAnnihilator;2\n", r"spreadsheet.*card list"),
        (b"Annihilator\t2\nCancel\t5\n", r"spreadsheet.*card list"),
        (b"{\\rtf1 players = 4}", "not plain text"),
        (b"a\x81\x8d", "Save it as UTF-8"),
        (b"#" * (MAX_FILE_BYTES + 1), "larger than the limit"),
        (b"a = " + b"[" * 17 + b"]" * 17, "nested deeper"),
        (b"a = " + b"[" * 5000, "nested deeper"),
        (b"a." * 100_000 + b"a = 1", "nested deeper"),
        (b"seed = " + b"9" * 5000, "digits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_broken_file_is_named_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "house.toml"
    path.write_bytes(content)
    with pytest.raises(InputError, match=f"house.toml: .*{cause}"):
        read_toml(path)


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    (tmp_path / "house.toml.txt").touch()
    with pytest.raises(InputError, match=r"no such file.*house\.toml\.txt"):
        read_toml(tmp_path / "house.toml")
    with pytest.raises(InputError, match="folder"):
        read_toml(tmp_path)


@pytest.mark.parametrize(
    "typed",
    ["1e6", "1M", "1000k", "1_000_000", "1,000,000", "1\u202f000\u202f000", " 1 million ", "0.001B", 1e6],
)
def test_a_million(typed):
    assert parse_count(typed) == 1_000_000


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "k",
        "0",
        "-5",
        "1.5",
        "1,5",
        "10,00",
        "1.000",
        "1.000.000",
        "1e13",
        "nan",
        2.5,
        True,
        [1],
        "10\u2076",
    ],
)
def test_not_a_count(typed):
    with pytest.raises(InputError, match="games"):
        parse_count(typed)


def test_a_full_stop_between_thousands_is_not_read_as_a_decimal_point():
    with pytest.raises(InputError, match="thousands mark"):
        parse_count(parse_toml("games = 200.000", "house.toml")["games"])


def test_the_largest_seed_keeps_every_digit():
    assert read_seed("18446744073709551615") == 2**64 - 1
    with pytest.raises(InputError):
        read_seed(2**64)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("soul snatcher", "Soul-Snatcher"),
        ("SOUL\u2013SNATCHER", "Soul-Snatcher"),
        ("Sóul_Snatcher", "Soul-Snatcher"),
        ("YMBJ", "You Must Be Joking"),
        ("d5", "Discard 5 Cards"),
        ("r & d", "Reverse and Double Penalty"),
        ("take 50", "Take 50 Points"),
        ("double face eater", "Double FaceEater"),
    ],
)
def test_card_names(typed, name):
    assert find_card(typed).name == name


def test_no_two_cards_share_a_spelling():
    spellings = {card.name: card.name for card in PRINTED_CARDS} | ALIASES
    assert {spelling: find_card(spelling).name for spelling in spellings} == spellings


def test_an_unknown_card_gets_the_nearest():
    with pytest.raises(
        InputError, match=re.escape('a.toml: unknown card "Anihilator". Did you mean "Annihilator"')
    ):
        find_card("Anihilator", where="a.toml")


def test_a_frozen_dict_pickles_but_does_not_change():
    frozen = FrozenDict(ace="low")
    assert hash(pickle.loads(pickle.dumps(frozen))) == hash(frozen)
    with pytest.raises(TypeError, match="read-only"):
        frozen["ace"] = "high"


scalars = st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=8)
tables = st.dictionaries(
    st.text(max_size=5),
    st.recursive(scalars, lambda v: st.lists(v) | st.dictionaries(st.text(max_size=5), v), max_leaves=5),
    max_size=3,
)


@seeded
@given(tables, st.booleans())
def test_repair_never_changes_the_meaning_of_valid_toml(document, multiline):
    text = tomli_w.dumps(document, multiline_strings=multiline)
    assert tomllib.loads(repair(text)) == tomllib.loads(text)


near_toml = st.text("ab1 =[]{},.#\"'\\\n\u201c\u201d\u2019-", max_size=30).map(str.encode)


@settings(seeded, max_examples=400)
@given(st.binary(max_size=30) | near_toml)
def test_any_bytes_give_a_table_or_a_clean_refusal(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any-bytes.toml"
    path.write_bytes(content)
    try:
        assert isinstance(read_toml(path), dict)
    except InputError as refusal:
        assert str(refusal).startswith(str(path))
        assert str(refusal).isprintable()


def test_an_empty_file_is_read_with_a_note(tmp_path, capsys):
    (tmp_path / "lost.toml").write_text("\n")
    assert read_toml(tmp_path / "lost.toml") == {}
    assert "lost.toml is empty" in capsys.readouterr().err
