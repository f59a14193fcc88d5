"""The examples in the README and the docs are true."""

import codeop
import doctest
import re
import shlex
from pathlib import Path

import pytest
from support import ROOT, output_of, run

from ferz.lesson.strategies.registry import STRATEGIES

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
TUTORIAL = ROOT / "docs" / "tutorial.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands(page):
    if page.name == "rules.md":  # it has its reader type a level
        Path("level.txt").write_text(blocks(page, "text")[0])
    for example in "".join(blocks(page, "console")).split("$ ferz ")[1:]:
        command, _, shown = example.partition("\n")
        result = run(*shlex.split(command))
        finds_a_fault = shown.startswith("Not a solution") or ": wrong: " in shown
        assert (result.stdout, result.returncode) == (shown, int(finds_a_fault)), command


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python(page, monkeypatch):
    if page == TUTORIAL:  # it has its reader save the code, and import it
        Path("queens.py").write_text("".join(blocks(page, "python")))
        monkeypatch.syspath_prepend(Path.cwd())
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > result.failed == 0


def test_the_tutorial_can_be_typed_at_pythons_prompt():
    """The prompt needs a blank line after a loop or a function, though doctest does not."""
    for block in blocks(TUTORIAL, "pycon"):
        for statement in re.findall(r"^>>> .*(?:\n\.\.\..*)*", block, re.MULTILINE):
            typed = re.sub(r"^(>>>|\.\.\.) ?", "", statement, flags=re.MULTILINE)
            assert codeop.compile_command(typed), typed


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            linked = page.parent / (target or page.name)
            assert linked.exists(), (page, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
                assert anchor in map(anchor_of, headings), (page, anchor)


def test_the_tutorial_shows_the_code_of_the_page():
    assert blocks(TUTORIAL, "python") == [STRATEGIES["backtrack"].student_code]


@pytest.mark.parametrize(
    ("name", "line"), [("one-queen.svg", "show 8 --queen d5 --attacks"), ("heat-map.svg", "count 12 --by-square")]
)
def test_the_pictures_are_those_that_ferz_makes(name, line):
    output_of(*line.split(), "-o", name)
    assert Path(name).read_text() == (ROOT / "docs" / name).read_text()
