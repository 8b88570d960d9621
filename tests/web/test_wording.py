"""The page speaks of its own fields and buttons, and says what each action did."""

import html
import re
import stat
import sys
import threading
import webbrowser
import zipfile
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import url2pathname

import msgspec
import pytest
from web_user import User

from faceeater.analysis.impact.command import impact
from faceeater.reports.document import Section
from faceeater.simcore.running.progress import watched
from faceeater.web import command, worker
from faceeater.web.jobs import Job, Jobs, Order, Outcome
from faceeater.web.wording import for_a_form

TOLL = "cards?name=Toll"


def error_beside(page, field):
    return re.search(rf'id="about-f-{field}">\s*<p class="error" role="alert">(.+)</p>', page.text)[1]


@pytest.mark.parametrize(
    ("page", "field", "typed", "wanted", "unwanted"),
    [
        (TOLL, "effects.1.who", "attacker", "“Timing: answer”", " = "),
        (TOLL, "effects.1.points", "50 per card", "“Facts”", "a if c else b"),
        (TOLL, "effects.1.points", "moved", "“After: ticked”", " = "),
        (TOLL, "name", "Terminator", "another card", "means"),
        ("goals", "goals.void", "15%", "Expected a bound", "quotes"),
    ],
)
def test_an_error_speaks_of_the_form(user, page, field, typed, wanted, unwanted):
    error = error_beside(user.edit(page, {field: typed}), field)
    assert wanted in error and unwanted not in error


def test_what_was_typed_is_quoted_as_it_was():
    assert for_a_form('Cannot read "round = 3".') == 'Cannot read "round = 3".'


def test_a_ruling_is_called_by_its_question():
    told = for_a_form("To keep them, set rulings.small_table_limits=kept.")
    assert "change the ruling “" in told and "small_table_limits" not in told


def test_a_result_names_no_option(tmp_path, monkeypatch, no_drawing):
    advice = ["More --games may find one.", "Run it with more --games, or more --max-edits."]
    advice += ["More edits may help: raise --max-edits.", "So raise --games, or widen the aim."]
    monkeypatch.setattr(worker, "environment", worker.environment.__wrapped__)
    monkeypatch.setattr(worker, "_sections", lambda *_: [Section("advice", "Advice", advice)])
    (tmp_path / "scenario.toml").write_text("[cards.Plague]\npoints = 400\n")
    order = Order("kit", "", {"changed": True})
    (tmp_path / "order.json").write_bytes(msgspec.json.encode(order))
    files = worker.work(tmp_path).files
    excerpt = (tmp_path / "excerpt.html").read_text("utf-8")
    assert "Run it with four times the games." in excerpt and not re.search("--[a-z]", excerpt)
    assert files[0].endswith(".pdf") and "kit/tabletop.zip" in files
    with zipfile.ZipFile(tmp_path / "kit/tabletop.zip") as archive:
        assert "tabletop/deck.json" in archive.namelist()


def test_a_field_says_what_its_named_numbers_are(user):
    assert "“rate” is 50, under “Named numbers” below." in user.get(TOLL).text


def test_the_goals_show_their_defaults_as_they_may_be_typed(user):
    defaults = dict(
        re.findall(r'placeholder="([^"]+)"[^>]* name="(goals[^"]+)"', user.get("goals").text)[::-1]
    )
    assert "at most 5%" in defaults
    assert "Not applied yet" not in user.edit("goals", {key: text for text, key in defaults.items()}).text


def test_the_example_of_a_condition_is_one(user):
    example = re.search(r"a condition, such as (.*?)\.</p>", user.get(TOLL).text)[1]
    assert "Not applied yet" not in user.edit(TOLL, {"only_if": html.unescape(example)}).text


def test_the_cookbook_is_found_by_what_people_call_a_verb(user):
    assert 'value="Cutpurse"' in user.get("cards/new?q=steal").text


def test_each_action_says_what_it_did(user):
    user.upload("mine.csv", b"name,copies\nCancel,9\nPlague,1\n")
    assert "it changed Cancel." in user.get().text
    user.press("file/undo")
    assert "You undid loading a card list." in user.get().text
    user.press("file/redo")
    assert "You redid loading a card list." in user.get().text


def test_values_to_try_are_explained(user):
    asked = {"job": "price", "card": "Toll", "number": "rate", "least": "2", "most": "3"}
    assert "commas between them" in user.press("work", **asked, values="50 to 100").text


def test_work_that_has_ended_is_announced_until_it_is_seen(user, monkeypatch):
    def fail_at_once(jobs, order, scenario):
        (folder := jobs.folder / "1-compare").mkdir()
        (folder / "scenario.toml").write_text(scenario.to_toml())
        jobs[1] = Job(1, folder, order, Outcome("It broke."), SimpleNamespace(kill=int, wait=int, poll=int))
        return jobs[1]

    monkeypatch.setattr(Jobs, "start", fail_at_once)
    user.press("work", job="compare")
    assert ">failed</span>" in user.get("rules").text
    user.get("work/1")
    assert ">failed</span>" not in user.get("rules").text


def test_pricing_has_one_bar_from_its_first_value_to_its_last():
    drawn = []
    with watched(lambda label, fraction: drawn.append((label, fraction))):
        vary = {"cards.Plague.points": [100, 200]}
        impact(card="Plague", vary=vary, games=64, seed=1, also_under="none", workers=1)
    shares = [fraction for label, fraction in drawn if label.startswith("Trying the value")]
    assert shares == sorted(shares) and shares[-1] == pytest.approx(1)
    assert max(fraction for label, fraction in drawn if label.endswith("100")) == pytest.approx(0.5)


def test_the_browser_is_given_a_private_file_and_not_the_token(file, no_weighing, monkeypatch, capsys):
    given, asked = [], threading.Event()

    def visit(seconds):
        assert asked.wait(60)
        address = capsys.readouterr().out.split()[0]
        page = Path(url2pathname(urlsplit(given[0]).path))
        assert address.split("/")[-2] not in given[0] and f"url={address}" in page.read_text()
        assert sys.platform == "win32" or stat.S_IMODE(page.stat().st_mode) == 0o600
        assert User(address).get().status == 200
        raise KeyboardInterrupt

    monkeypatch.setattr(webbrowser, "open", lambda address: (given.append(address), asked.set()))
    monkeypatch.setattr(command, "time", SimpleNamespace(sleep=visit))
    with pytest.raises(KeyboardInterrupt):
        command.workbench(file)
    assert list(file.parent.iterdir()) == [file]
