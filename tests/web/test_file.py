"""The file is the truth: saving, undo, changes from elsewhere, and card lists."""

import re
from pathlib import Path

import pytest
from web_user import user_of

from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.scenario.scenario import load_scenario

TOLL, RATE = "cards?name=Toll", "numbers.1.value"


def rate_in(file):
    return find_card("Toll", load_scenario(file).cards).numbers["rate"]


def test_saving_changes_only_what_was_edited(user, file):
    before = file.read_text()
    user.edit(TOLL, {RATE: "75"})
    user.edit("cards?name=Toll", {"name": "Road toll"})
    assert file.read_text() == before
    user.press("file/save")
    expected = before.replace("rate = 50", "rate = 75").replace("cards.Toll", 'cards."Road toll"')
    assert file.read_text() == expected


def test_comments_outlive_the_keys_that_they_stood_by(user, file):
    comments = re.findall("#.*", file.read_text())
    user.edit("rules", {"rules.hand_size": "13"})
    user.press("cards/remove", name="Toll")
    user.press("file/save")
    assert re.findall("#.*", file.read_text()) == comments
    saved = load_scenario(file)
    assert (saved.rules.hand_size, [card.name for card in saved.cards[61:]]) == (13, ["Bunker"])


@pytest.mark.parametrize(
    "text",
    [
        '# note\nonly_cards = ["Cancel", "Plague"]\n',
        "# note\nname = \u201cCurly\u201d\n",
        "# note\ncards = { YMBJ = { copies = 1 } }\n",
        '# note\ncard_list = "list.csv"\n',
        '# note\npolicies = "bot.toml"\n',
    ],
)
def test_a_card_is_added_to_a_file_of_any_layout(text, tmp_path, no_weighing):
    (tmp_path / "list.csv").write_text("name,copies\nCancel,9\n")
    (tmp_path / "bot.toml").write_text('extends = "casual"')
    (file := tmp_path / "game.toml").write_bytes(text.replace("\n", "\r\n").encode())
    before = load_scenario(file)
    with user_of(file) as user:
        user.post("cards/new", {"recipe": "Leech"})
        user.press("file/save")
    saved, content = load_scenario(file), file.read_bytes()
    assert (saved.cards[:-1], saved.cards[-1].name, saved.cards[-1].copies) == (before.cards, "Leech", 1)
    assert (saved.name, saved.policies) == (before.name, before.policies)
    assert content.startswith(b"# note\r\n") and content.count(b"\n") == content.count(b"\r\n")
    assert all(name.encode() in content for name in ("list.csv", "bot.toml", "only_cards") if name in text)
    assert not (tmp_path / "game-workbench").exists()


def test_a_save_that_fails_leaves_the_file_whole(user, file, monkeypatch):
    before = file.read_bytes()
    user.edit(TOLL, {RATE: "75"})
    monkeypatch.setattr("os.fsync", lambda _: Path("/no/such/disk").stat())
    assert "Could not write" in user.press("file/save").text
    assert file.read_bytes() == before and "Unsaved changes" in user.get().text


def test_typing_in_one_field_is_undone_at_once(user, file):
    user.edit(TOLL, {"copies": "2"})
    for typed in ("7", "75", "750"):
        user.edit(TOLL, {RATE: typed, "_typing": RATE})
    user.press("file/undo")
    assert [user.get(TOLL).controls.editor[key] for key in (RATE, "copies")] == ["50", "2"]
    user.press("file/redo")
    user.press("file/save")
    assert rate_in(file) == 750


def test_a_change_from_outside_is_taken_up_when_nothing_would_be_lost(user, file):
    file.write_text(file.read_text().replace("rate = 50", "rate = 60"))
    page = user.get(TOLL)
    assert page.controls.editor[RATE] == "60" and "was changed outside" in page.text


@pytest.mark.parametrize("outside", ["rate = 60", "rate = = broken"])
def test_a_change_from_outside_is_overwritten_only_on_request_and_is_kept(user, file, outside):
    user.edit(TOLL, {RATE: "75"})
    file.write_text(theirs := file.read_text().replace("rate = 50", outside))
    assert user.press("file/save").status == 409
    seen = user.get().controls.hidden["over"]
    file.write_text(theirs := theirs + "# and more\n")
    assert user.press("file/save", over=seen).status == 409 and file.read_text() == theirs
    assert user.press("file/save", over=user.get().controls.hidden["over"]).status == 303
    assert rate_in(file) == 75 and (file.parent / "tolls-workbench" / "replaced.toml").read_text() == theirs


def test_taking_the_files_version_can_be_undone(user, file):
    user.edit(TOLL, {RATE: "75"})
    file.write_text(file.read_text().replace("rate = 50", "rate = 60"))
    user.press("file/reread")
    assert user.get(TOLL).controls.editor[RATE] == "60"
    assert rate_in(file.parent / "tolls-workbench" / "replaced.toml") == 75
    user.press("file/undo")
    assert user.get(TOLL).controls.editor[RATE] == "75"


def test_a_second_tab_overwrites_nothing_unasked(user, file):
    tab, other_card, version = user.get(TOLL).controls.editor, user.get("cards?name=Bunker"), user.version
    user.edit(TOLL, {RATE: "75"})
    refused = user.post(TOLL, tab | {"copies": "3"})
    assert (refused.status, refused.controls.editor["copies"]) == (409, "3")
    for path in ("file/undo", "file/save", "cards/remove", "work"):
        assert user.post(path, {"version": version, "name": "Toll", "job": "compare"}).status == 409
    assert user.post("cards?name=Bunker", other_card.controls.editor | {"copies": "2"}).status == 200
    assert user.get(TOLL).controls.editor[RATE] == "75"
    assert user.post(TOLL, refused.controls.editor | {"_action": "insist"}).status == 200
    user.press("file/save")
    assert [card.copies for card in load_scenario(file).cards[61:]] == [3, 2]


def test_unsaved_and_unfinished_work_outlives_the_server(file, no_weighing):
    with user_of(file) as user:
        user.edit(TOLL, {RATE: "75"})
        user.edit("cards?name=Bunker", {"effects.1.turns": "2 *"})
    with user_of(file) as user:
        assert user.get(TOLL).controls.editor[RATE] == "75"
        assert user.get("cards?name=Bunker").controls.editor["effects.1.turns"] == "2 *"
    file.write_text(file.read_text() + "# meanwhile\n")
    with user_of(file) as user:
        assert user.get(TOLL).controls.editor[RATE] == "75" and user.press("file/save").status == 409


def test_a_card_list_is_downloaded_and_loaded(user, file):
    before = load_scenario(file)
    assert user.upload("cards.xlsx", user.get("cards.xlsx").body).status == 303
    assert "nothing differs" in user.get().text
    refused = user.upload("mine.csv", b"name,copies\nCancel,many\n")
    assert refused.status == 422 and "mine.csv" in refused.text and "row 2, column B" in refused.text
    user.upload("mine.csv", b"name,copies\nCancel,9\n")
    user.press("file/save")
    assert load_scenario(file) == before.changed({"cards.Cancel.copies": 9})


def test_a_card_list_is_opened_as_a_new_scenario_beside_it(tmp_path, no_weighing):
    (sheet := tmp_path / "deck.csv").write_text("name,copies\nCancel,9\n")
    with user_of(sheet) as user:
        user.press("file/save")
    assert load_scenario(tmp_path / "deck.toml") == load_scenario(sheet)
    assert sheet.read_text() == "name,copies\nCancel,9\n"
