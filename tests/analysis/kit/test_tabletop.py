"""The saved object, against Tabletop Simulator's format and against cards.pdf."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from printed_kits import EXAMPLES, HEIGHT, WIDTH, fronts_of, squeezed

THUMBNAIL = (63, 88)


def deck_in(folder):
    [file] = (folder / "tabletop").glob("[!.]*.json")
    [deck] = json.loads(file.read_bytes())["ObjectStates"]
    return deck


def picture(address):
    assert address.startswith("file:///")
    path = Path(address.removeprefix("file:///"))
    return Image.open(path if path.is_absolute() else "/" / path)


def thumbnail(image, box):
    return np.asarray(image.resize(THUMBNAIL, Image.Resampling.BOX, box), float).ravel()


def test_the_saved_object_keeps_to_the_format(edition_kit):
    deck = deck_in(edition_kit)
    assert deck["Name"] == "DeckCustom"
    assert set(deck["Transform"]) == {kind + axis for kind in ("pos", "rot", "scale") for axis in "XYZ"}
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert {card["Name"] for card in deck["ContainedObjects"]} == {"Card"}
    assert len(deck["DeckIDs"]) == 192
    for sheet in deck["CustomDeck"].values():
        faces, back = picture(sheet["FaceURL"]), picture(sheet["BackURL"])
        assert (faces.mode, back.mode, sheet["BackIsHidden"], sheet["Type"]) == ("RGB", "RGB", True, 0)
        assert max(faces.size) <= 4096
        assert 2 <= sheet["NumWidth"] <= 10
        assert 2 <= sheet["NumHeight"] <= 7
        assert back.size == (faces.width / sheet["NumWidth"], faces.height / sheet["NumHeight"])
        assert back.width / back.height == pytest.approx(63 / 88, abs=0.002)


def test_each_cards_id_is_on_its_own_picture(edition_kit):
    """The slot that an id names looks more like that card in cards.pdf than like any other."""
    printed, pages = {}, {}
    with pypdfium2.PdfDocument(edition_kit / "cards.pdf") as pdf:
        for card in fronts_of(edition_kit / "cards.pdf"):
            if card.page not in pages:
                pages[card.page] = pdf[card.page - 1].render(scale=2).to_pil().convert("RGB")
            page = pages[card.page]
            left, top = (
                page.width / 2 + (2 * card.column - 3) * WIDTH,
                page.height / 2 + (2 * card.row - 3) * HEIGHT,
            )
            colour = next(
                (name for name in ("Red", "Green", "Blue", "Yellow") if f"{name}Inhand" in card.text), ""
            )
            title = colour + card.corner if colour else card.title
            printed[title] = thumbnail(page, (left, top, left + 2 * WIDTH, top + 2 * HEIGHT))
    deck = deck_in(edition_kit)
    sheets = {int(key): picture(sheet["FaceURL"]) for key, sheet in deck["CustomDeck"].items()}
    cards = {(card["CardID"], squeezed(card["Nickname"])) for card in deck["ContainedObjects"]}
    assert len(cards) == len(printed) == 113
    for card_id, title in cards:
        key, slot = divmod(card_id, 100)
        columns, rows = (deck["CustomDeck"][str(key)][size] for size in ("NumWidth", "NumHeight"))
        (row, column), width, height = (
            divmod(slot, columns),
            sheets[key].width / columns,
            sheets[key].height / rows,
        )
        seen = thumbnail(
            sheets[key], (column * width, row * height, (column + 1) * width, (row + 1) * height)
        )
        assert min(printed, key=lambda other: np.square(printed[other] - seen).sum()) == title


def test_the_deck_is_whole_when_only_changes_are_printed(make, out):
    make(EXAMPLES / "expansion.toml", changed=True, set={"cards.Cancel.copies": 5})
    names = Counter(card["Nickname"] for card in deck_in(out)["ContainedObjects"])
    assert (names.total(), names["Cancel"], names["Mirror"], names["Red 7"]) == (202, 5, 1, 2)
