"""The README's and the manual's examples run, and what they point at exists.

A page's blocks run in order, with fewer games, in a folder that holds only `examples`: `$ faceeater` lines in
`console` blocks, and `python` blocks. A `toml` block that opens with `# name.toml` is written to that file.
Others are not run. The output shown under a command must be in the product's words.

To check its figures too, at full size, which takes minutes a page:

    FACEEATER_FULL_DOCS=1 pytest tests/test_docs.py -k "examples and tutorial"
"""

import inspect
import os
import re
import shlex
import shutil
import textwrap
from pathlib import Path

import click
import matplotlib.pyplot as plt
import pytest
from click.testing import CliRunner
from shown_output import lines_not_printed, phrases_not_known, squeezed

import faceeater as fe
from faceeater.analysis import bench
from faceeater.analysis.commands.table import COMMANDS
from faceeater.cli.main import main
from faceeater.simcore.reading.values import parse_count

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
every_page = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)

AT_FULL_SIZE = os.environ.get("FACEEATER_FULL_DOCS") == "1"
MOST = {"games": 200, "adapt": 450, "generations": 2, "population": 4, "laps": 2}
MOST_IF_GIVEN = {"banned_games": 40, "removed_games": 10, "confirm": 200}  # otherwise they follow `games`
MOST_GAMES_WITH_SEARCH = 4
MOST_GAMES_TO_REBALANCE = 40  # too few to act on; its own tests search
MOST_GAMES_IN_A_STUDY = 20  # too few to show a fault, for which it would search for an edition


def smaller(command, given):
    """The sizes that replace those given. `given` has a key for each of the command's options."""
    most = MOST | {key: size for key, size in MOST_IF_GIVEN.items() if given.get(key) not in (None, 0, "0")}
    if command == "replay" and given["games"] is None:
        del most["games"], most["adapt"]  # a stored run has its own
    elif command == "study":
        most["games"] = MOST_GAMES_IN_A_STUDY
    elif "search" in str([given.get(key) for key in ("policy", "against", "also_under")]):
        most["games"] = MOST_GAMES_WITH_SEARCH
    elif command == "rebalance":
        most["games"] = MOST_GAMES_TO_REBALANCE
    return {key: min(parse_count(given[key] or size), size) for key, size in most.items() if key in given}


def scaled_down(name):
    function = getattr(fe, name)

    def call(*positional, **named):
        given = inspect.signature(function).bind(*positional, **named)
        given.apply_defaults()
        return function(*positional, **named | smaller(name, given.arguments))

    return call


def run_command(line, shown, own_cards):
    words, target = shlex.split(line, comments=True), None
    if words[-2:-1] == [">"]:
        *words, _, target = words
    if words[0] in COMMANDS and not AT_FULL_SIZE:
        if words[0] == "study" and "--quick" in words:  # like --size, it is another way to give the games
            words.remove("--quick")
        if "--size" in words:
            del words[words.index("--size") : words.index("--size") + 2]
        command = main.get_command(click.Context(main), words[0])
        given = command.make_context(words[0], words[1:], resilient_parsing=True).params
        assert not given.get("client"), f"An example that needs a cluster belongs in a text block: {line}"
        words += [f"--{key.replace('_', '-')}={size}" for key, size in smaller(words[0], given).items()]
        if str(given.get("players")).count(",") > 1:
            words.append("--players=4,6")  # two sizes show as much as five
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == 0, f"faceeater {line}\n{result.output}"
    if target:
        Path(target).write_text(result.stdout, encoding="utf-8")
    if words[0] == "judge":  # its answer depends on neither luck nor size
        assert shown.strip() in result.stdout
    elif AT_FULL_SIZE:
        assert lines_not_printed(shown, result.output) == [], f"faceeater {line}"
    else:
        assert phrases_not_known(shown, result.output, own_cards) == [], f"faceeater {line}"


@every_page
def test_the_examples_run(page, tmp_path, monkeypatch, no_drawing):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(bench, "MRFACE_LAP_GAMES", 100)
    for name in COMMANDS:
        monkeypatch.setattr(fe, name, scaled_down(name))
    plt.switch_backend("agg")
    names, text = {}, page.read_text(encoding="utf-8")
    own_cards = re.findall(r'^\[cards\."?([^"\]]+)', text, re.MULTILINE)
    for _, language, indented in FENCE.findall(text):
        block = textwrap.dedent(indented)
        if language == "toml" and (name := re.match(r"# (\S+\.toml)\n", block)):
            Path(name[1]).write_text(block, encoding="utf-8")
        elif language == "python":
            exec(compile(block, f"a block of {page.name}", "exec"), names)
        elif language == "console":
            for entry in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE):
                if typed := re.match(r"(?:\S*/)?faceeater (.*)\n", entry):
                    run_command(typed[1], entry[typed.end() :], own_cards)
    plt.close("all")


def test_the_card_guides_file_has_the_texts_that_it_quotes(tmp_path):
    text = PAGES["docs/guides/cards.md"].read_text(encoding="utf-8")
    blocks = [block for _, language, block in FENCE.findall(text) if language == "toml"]
    (path := tmp_path / "mine.toml").write_text("\n".join(blocks), encoding="utf-8")
    cards = {row.card: row.effect for row in fe.describe(path, topic="cards").summary.cards}
    quoted = re.findall(r'^\[cards\."?([^"\]]+)[^`]*```\n\n((?:> .*\n)+)', text, re.MULTILINE)
    assert len(quoted) == text.count("\n\n> ")
    for name, quote in quoted:
        assert cards[name].startswith(squeezed(quote.replace("> ", "")))


def test_output_in_other_words_than_the_products_is_noticed():
    assert phrases_not_known("Of your three cards, one is dead", "", []) == []
    assert phrases_not_known("Toll is worth 3 pp", "Toll is worth 1 pp", ["Toll"]) == []
    assert phrases_not_known("Toll is quite hopeless", "Toll is dead", ["Toll"]) == ["quite hopeless"]
    assert lines_not_printed("Toll ... 3 pp", "Toll is worth 1 pp") == ["Toll ... 3 pp"]


def test_the_tutorials_commands_mean_the_same_in_cmd_powershell_and_a_unix_shell():
    typed = re.findall(r"^\$ (.*)", PAGES["docs/tutorial.md"].read_text(encoding="utf-8"), re.MULTILINE)
    assert typed and [line for line in typed if not re.fullmatch(r"[\w .,/-]+", line)] == []


def prose_of(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_every_relative_link_resolves(page):
    broken, prose = [], re.sub(r'src="([^"]*)"', r"](\1)", prose_of(page))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]*))?\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{path}#{anchor}".rstrip("#"))
    assert broken == []


@every_page
def test_the_files_and_make_targets_that_it_names_exist(page):
    text = page.read_text(encoding="utf-8")
    folders = "api|simcore|analysis|reports|web|cli|tests|benchmarks|examples|notebooks"
    paths = re.findall(rf"(?<![\w/.])(?:{folders})/[\w/]+\.\w+", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert set(re.findall(r"(?:`|\$ )make ([a-z-]+)", text)) <= set(targets)
