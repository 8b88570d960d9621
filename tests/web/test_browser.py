"""A designer's main jobs, in a real browser."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time

import msgspec
import psutil
import pytest
from browser import opened
from msgspec.structs import replace
from playwright.sync_api import expect
from stored_runs import faceeater
from web_user import User

from faceeater.analysis.experiment.adapting import seats
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.web import worker
from faceeater.web.command import serving
from faceeater.web.jobs import Jobs, Order
from faceeater.web.views import page as page_views

PATIENCE = 120_000  # milliseconds, for a busy machine
MONSTER = {"effects": [{"do": "score", "who": "me", "points": -5000}]}
SMALLER = {"impact": {"also_under": "none"}, "rebalance": {"also_under": "none"}}


@pytest.fixture(scope="module")
def browser():
    with opened("about:blank") as (page, faults):
        page.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        yield page, faults


@pytest.fixture
def visit(browser, tmp_path, monkeypatch, request):
    """Opens a small game with these cards, in which jobs play one table and `learned` hardly trains."""
    page, faults = browser
    start = Jobs.start

    def smaller(jobs, order, scenario):
        return start(jobs, replace(order, keywords=order.keywords | SMALLER.get(order.command, {})), scenario)

    def visit(games, **cards):
        file = tmp_path / "game.toml"
        file.write_text(load_scenario({"players": 2, "games": games, "seed": 1, "cards": cards}).to_toml())
        address = (server := serving(file)).__enter__()

        def leave():
            page.goto("about:blank")
            server.__exit__(None, None, None)
            assert [fault for fault in faults if not fault.startswith(address)] == []

        request.addfinalizer(leave)
        faults.clear()
        page.goto(address)
        return page, file

    monkeypatch.setattr(seats, "ADAPT_GAMES", 0)
    monkeypatch.setattr(Jobs, "start", smaller)
    return visit


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def test_a_card_is_written_weighed_saved_and_printed(visit):
    page, file = visit(256)
    press(page, "New card")
    press(page, "Start from a blank")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("Toll")
    for key in ["Tab"] * 4:
        page.keyboard.press(key)
    page.keyboard.type("-900")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.select_option("#fact", "round")
    page.keyboard.press("Enter")
    expect(page.locator("#text")).to_contain_text("900 times the round")
    expect(page.locator("#worth #weighing")).to_have_attribute("data-games", "256")
    expect(page.locator("#worth")).to_contain_text("before “learned” has adapted")

    page.keyboard.type(" * me.crads")
    expect(page.locator("[id='at-effects.1.points'] .error")).to_contain_text("Did you mean")
    expect(page.locator(".verdict")).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Points", exact=True)).to_have_value("-900 * round * me.crads")
    page.get_by_label("Points", exact=True).fill("900")
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.locator("#text")).to_have_text("One opponent scores +900.")
    assert load_scenario(file).cards[-1].text == "One opponent scores +900."

    expect(page.locator("#worth #weighing")).to_have_attribute("data-games", "256")
    told = faceeater(
        *shlex.split(page.locator("#again pre").text_content())[1:], "--card", "Toll", "--detail"
    )
    assert page.locator(".tables b").first.text_content() in told.stdout

    press(page, "The first game in which it is played")
    expect(page.locator("mark").filter(has_text="plays Toll").first).to_be_visible()
    page.get_by_role("link", name="round").first.click()
    expect(page.locator("mark:target")).to_contain_text("plays Toll")
    press(page, "Check and print")
    press(page, "Make the kit")
    with page.expect_download() as download:
        press(page, "cards.pdf")
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_the_deck_is_searched_and_shows_no_figure_of_another_table(visit, monkeypatch):
    page, _ = visit(1600, Jackpot=MONSTER)
    expect(page.locator("#card-Jackpot .badge")).to_have_text("too strong")
    expect(page.locator(".harm")).to_contain_text("Jackpot")
    strongest = page.locator(".goals li").filter(has_text="strongest card")
    expect(strongest.locator(".badge")).to_have_text("missed")
    page.get_by_label("Find by name or text").fill("exchange totals")
    expect(page.locator(".deck tbody a")).to_have_text(["Soul-Snatcher"])
    page.get_by_label("Find by name or text").fill("")
    page.get_by_label("Yours").check()
    expect(page.locator(".deck tbody a")).to_have_text(["Jackpot"])
    expect(page.locator("#weighing").first).to_have_attribute("data-games", "1600")
    monkeypatch.setattr("faceeater.web.weigher.Weighing.start", lambda self: None)
    page.get_by_label("Players").select_option("3")
    expect(page.locator("#saved")).to_have_text("Unsaved changes")
    assert page.locator(".badge, .meter").count() == 0
    press(page, "Undo")
    expect(page.locator("#card-Jackpot .badge")).to_have_text("too strong")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.set_viewport_size({"width": 1200, "height": 900})
    press(page, "Jackpot")
    expect(page.locator("#worth .harm")).to_contain_text("Jackpot (too strong)")
    expect(page.locator("#advice")).to_contain_text("a smaller number")


def test_the_printed_games_faults_are_told_from_the_designers(visit):
    page, _ = visit(1600)
    expect(page.locator("#goal-list")).to_contain_text("This is the printed game")
    press(page, "Goals")
    page.get_by_label("Minutes per game").fill("1 to 2")
    press(page, "Deck")
    press(page, "New card")
    press(page, "Start from a blank")
    page.get_by_label("Points", exact=True).fill("1")
    press(page, "The deck")
    minutes = page.locator(".goals li").filter(has_text="Minutes per game")
    expect(minutes.locator(".badge")).to_have_text("missed, inherited")


def test_what_is_typed_is_kept_though_the_script_is_slow_to_come(visit, no_weighing, monkeypatch):
    page, file = visit(256)
    environment = page_views.environment

    def slowly():
        time.sleep(1)
        return environment()

    monkeypatch.setattr(page_views, "environment", slowly)
    press(page, "Goals")
    page.get_by_label("Minutes per game").fill("1 to 2")
    expect(page.locator("#saved")).to_have_text("Unsaved changes")
    press(page, "Save")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert "1 to 2" in file.read_text(encoding="utf-8")


def test_a_price_is_found_and_taken(visit, no_weighing):
    page, _ = visit(1000, Jackpot=MONSTER)
    press(page, "Jackpot")
    page.get_by_label("Values to try").fill("-100, -5000")
    page.get_by_label("Worth from").fill("10")
    page.get_by_label("Up to").fill("20")
    press(page, "Find the price")
    press(page, "Apply the accepted edits")
    assert -5000 < int(page.get_by_label("Points", exact=True).input_value()) < -100


def test_each_edit_of_a_rebalancing_is_accepted_or_refused(visit, no_weighing):
    page, file = visit(1000, Jackpot=MONSTER, Windfall=MONSTER)
    before = load_scenario(file)
    press(page, "Check and print")
    press(page, "Look for edits")
    page.get_by_role("group", name="Windfall").get_by_label("Refuse").check()
    press(page, "Apply the accepted edits")
    expect(page.locator("#notices")).to_contain_text("You accepted 1 edit.")
    press(page, "Save")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert [card.name for card in load_scenario(file).cards if card not in before.cards] == ["Jackpot"]


def test_long_work_shows_progress_and_can_be_cancelled(visit, no_weighing):
    page, file = visit(10**8, Jackpot=MONSTER)
    press(page, "Check and print")
    press(page, "Make the page")
    expect(page.get_by_role("progressbar")).not_to_have_attribute("aria-label", "Starting")
    order = json.loads(next(file.parent.glob("game-workbench/*-compare/order.json")).read_text())
    assert order["keywords"]["players"] == [2]  # for the printed game too
    (process,) = (child for child in psutil.Process().children() if "faceeater.web.worker" in child.cmdline())
    press(page, "Cancel")
    expect(page.get_by_text("There are none yet")).to_be_visible()
    expect(page.locator("#notices")).to_contain_text("You cancelled")
    assert not process.is_running() and not list(file.parent.glob("game-workbench/*-compare"))


@pytest.mark.parametrize("command", ["study", "compare"])
def test_a_job_leaves_its_page_and_an_excerpt_without_commands(command, tmp_path, monkeypatch, no_drawing):
    monkeypatch.setattr(worker, "environment", worker.environment.__wrapped__)
    (tmp_path / "scenario.toml").write_text("games = 20\n[cards.Plague]\npoints = 400\n")
    (tmp_path / "order.json").write_bytes(msgspec.json.encode(Order(command, "", {"adapt": 0})))
    outcome = worker.work(tmp_path)
    assert outcome.files == ["page.html"] and outcome.command.startswith(f"faceeater {command} ")
    excerpt = (tmp_path / "excerpt.html").read_text("utf-8")
    assert "Plague" in excerpt and "<section" in excerpt and 'class="step"' not in excerpt


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_ends_the_command_and_its_jobs_and_keeps_the_work(file):
    before = file.read_bytes()
    line = [sys.executable, "-P", "-m", "faceeater", "workbench", file, "--no-browser"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            user = User(server.stdout.readline().strip())
            user.edit("cards?name=Toll", {"copies": "7"})
            assert user.press("work", job="study", size="default").status == 303
            (job,) = psutil.Process(server.pid).children()
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 130 and "Traceback" not in server.stderr.read()
        finally:
            server.kill()
    assert not job.is_running() and file.read_bytes() == before
    assert "copies = 7" in (file.parent / "tolls-workbench" / "unsaved.json").read_text()
