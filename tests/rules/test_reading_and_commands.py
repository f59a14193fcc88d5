"""Levels as people keep them, and every command under other rules: it obeys them, or refuses by name."""

import json
import re
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rules_oracle import KINDS, LEVEL, of_level, random_board
from support import DATA, needs_data, output_of, refusal, run

import ferz
from ferz import InputError, Puzzle

TEXT = "\n".join(LEVEL) + "\n"
PUZZLE = Puzzle(5, regions=LEVEL)
NUMBERS = "\n".join(" ".join(str(10 + ord(label) - ord("A")) for label in row) for row in LEVEL)
PROGRESS = "Q....\n.....\n....x\n.....\n.....\n"


@pytest.fixture(autouse=True)
def a_level(in_a_scratch_folder):
    Path("level.txt").write_text(TEXT)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        f"Harbour, by Ann\n{TEXT}",
        f"5\n{TEXT}% solved on Monday\n",
        f"N = 5\n\n{TEXT}",
        f"5 5 1\n{TEXT}",
        f"rules = regions\n{TEXT}",
        "\n\n".join(LEVEL),
        "\r\n".join(" ".join(row) + "  " for row in LEVEL),
        "\n".join(map(",".join, LEVEL)),
        "\n".join(map("\t".join, LEVEL)),
        json.dumps({"regions": LEVEL}),
        json.dumps({"name": "harbour", "size": 5, "regions": list(map(list, LEVEL))}, indent=2),
        json.dumps({"n": 5, "rules": "regions", "regions": list(map(" ".join, LEVEL))}),
        json.dumps(LEVEL),
        json.dumps(list(map(list, LEVEL))),
        json.dumps({"regions": [[f"colour {label}" for label in row] for row in LEVEL]}).replace(
            "colour B", "colour b"
        ),
    ],
)
def test_a_level_as_it_is_kept(text):
    for encoding in "utf-8", "utf-8-sig", "utf-16":
        assert ferz.read(BytesIO(text.encode(encoding))) == PUZZLE


def test_case_matters_and_q_and_f_are_just_letters():
    rows = [row.translate(str.maketrans("ABCDE", "QFqfa")) for row in LEVEL]
    assert ferz.parse("\n".join(rows)) == Puzzle(5, regions=rows)


def test_numbers_need_the_rules_to_be_named():
    digits = TEXT.translate(str.maketrans("ABCDE", "01234"))
    for text in NUMBERS, digits:
        assert list(ferz.solutions(ferz.parse(text, rules="regions"))) == of_level(LEVEL).solutions()
        with pytest.raises(InputError, match="choose with --rules regions or --rules classic"):
            ferz.parse(text)


def test_the_queens_so_far():
    assert ferz.parse(f"{TEXT}\n{PROGRESS}") == Puzzle(5, regions=LEVEL, queens=["a5"], blocked=["e3"])
    assert ferz.parse(TEXT + PROGRESS) == ferz.parse(f"{TEXT}\n{PROGRESS}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT.replace("E", "D"), "size 5 needs 5 regions, but this one has 4"),
        (TEXT.replace("AAB", "AZB"), "size 5 needs 5 regions, but this one has 6"),
        (TEXT + "DDEEE\n", "must be square"),
        (TEXT.replace("DDEEE", "DDEE"), "must be square"),
        (f"title\n{TEXT}", "if the first is a title"),
        (f"5 5 2\n{TEXT}", "Star Battle with 2 stars"),
        (f"6\n{TEXT}", "not the size"),
        (f"stars = 2\n{TEXT}", "stars = 2"),
        (f"blocked a1\n{TEXT}", "blocked a1"),
        (f"{TEXT}queen a5\n", "several boards|queen a5"),
        (TEXT.replace("DDEEE", "DDE#E"), "'#' is no region"),
        (f"{TEXT}\nQ...\n....\n....\n....\n", "of its own size"),
        (f"rules = torus\n{TEXT}", "unknown marks"),
        (json.dumps({"regions": LEVEL, "stars": 2}), "stars"),
        (json.dumps({"regions": LEVEL, "size": 6}), "size is '6'"),
        (json.dumps({"regions": LEVEL, "rules": "torus"}), "have no regions"),
        (json.dumps({"regions": LEVEL[:4]}), "must be square"),
        (json.dumps({"regions": [[0.5] * 5] * 5}), "a letter or a number"),
        ('{"n": 5, "rules": "regions"}', "need a level"),
        ('{"n": 5, "rules": "bishops"}', "must be one of"),
        ("rules = bishops\n5", "must be one of"),
        ("rules = torus\n101", "up to N = 100"),
    ],
)
def test_another_game_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        ferz.parse(text)


def test_a_bad_level_of_a_set_does_not_stop_the_rest():
    Path("set.txt").write_text(f"the first\n{TEXT}\nbad one\n{TEXT.replace('E', 'D')}\nlast\n{TEXT}{PROGRESS}")
    results = list(ferz.count_each("set.txt", threads=1))
    assert [each.status for each in results] == ["counted", "unreadable", "counted"]
    assert (results[0].id, results[2].id) == ("the first", "last")


@needs_data
def test_the_reference_files():
    folder = DATA / "regions" / "files"
    for name, due in json.loads((folder / "expected.json").read_text()).items():
        result = run(*due["run"], folder / name)
        assert (result.returncode, result.stdout.strip()) == (due.get("exit", 0), due.get("stdout", "")), name


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("format", ["grid", "json"])
def test_a_puzzle_that_is_written_keeps_its_rules(kind, format):
    for seed in range(40):
        puzzle = random_board(kind, seed).puzzle
        if len(puzzle.queens) < puzzle.n > 3 and not puzzle.queens & puzzle.blocked:
            assert ferz.parse(ferz.format(puzzle, format)) == puzzle


@pytest.mark.parametrize("language", ferz.EXPORT_FORMATS)
@pytest.mark.parametrize("kind", KINDS)
def test_an_export_is_never_read_back_as_classic(kind, language):
    puzzle = PUZZLE if kind == "regions" else Puzzle(5, rules=kind, queens=["a1"])
    with pytest.raises(InputError):
        ferz.parse(ferz.format(puzzle, language))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("2 4 1 3 --rules torus", "a diagonal that wraps round"),
        ("2 4 1 3 --rules superqueens", "are a knight's move apart"),
        ("4 3 2 1 --rules semiqueens", "along a diagonal"),
        ("1 2 4 3 5 --puzzle level.txt", "are in one region"),
        ("2 3 5 1 4 --puzzle level.txt", "touch at a corner"),
        ("2 4 1 3 --rules torus --size 4", "wraps round"),
    ],
)
def test_check_names_the_rule(line, words):
    for each in [], ["--each"]:
        result = run("check", *each, *line.split())
        assert result.returncode == 1 and words in result.stdout


def test_check_takes_what_only_the_classic_rules_forbid():
    assert ferz.check([0, 1, 2, 3], rules="semiqueens") and ferz.check_all([[0, 1, 2]], rules="semiqueens")
    assert "complete" in output_of(
        "check", "--rules", "semiqueens", input=output_of("list", 5, "--rules", "semiqueens")
    )
    assert "complete" in output_of("check", "--puzzle", "level.txt", "--complete", input=output_of("list", "level.txt"))
    output_of("check", "--rules", "torus", "--size", 8, input="no solution")
    assert ferz.check(ferz.solve(PUZZLE))


def test_a_long_list_of_classic_solutions_is_not_waved_through():
    survey = ferz.check_all(BytesIO(output_of("list", 12).encode()), puzzle=Puzzle(12, rules="superqueens"))
    assert (survey.placements, survey.solutions) == (14200, 156)


def test_a_solvers_number_of_rules_is_no_statement_of_them():
    assert ferz.check("Answer: 1\nqueen(1,3) queen(3,4) queen(2,1) queen(4,2)\nSATISFIABLE\n\nRules        : 5\n")


def test_an_answer_cannot_bring_its_own_rules():
    verdict = ferz.check('{"n": 4, "rules": "semiqueens", "solution": [1, 3, 0, 2]}', size=4)
    assert not verdict and "rules" in verdict.reason
    assert "keep one" in refusal("solve", "-", "--rules", "torus", input=json.dumps({"regions": LEVEL}))


@pytest.mark.parametrize(
    "line",
    [
        "sample BOARD",
        "estimate BOARD",
        "compare BOARD",
        "solve BOARD --index 1",
        "solve BOARD --method local",
        "count BOARD --by-square",
        "count BOARD --by-symmetry",
        "count BOARD --symmetry half-turn",
        "list BOARD --symmetry half-turn",
        *(f"count BOARD --method {method}" for method in ("colours", "rings", "halves", "triangles")),
        "explain BOARD --all",
        "explain BOARD --strategy forward",
        *(f"explain BOARD -o out.{kind}" for kind in ("gif", "dot")),
    ],
)
@pytest.mark.parametrize(("board", "name"), [("level.txt", "regions"), ("10 --rules superqueens", "superqueens")])
def test_what_knows_only_the_classic_rules_refuses_by_name(line, board, name):
    assert f"not {name}" in refusal(*line.replace("BOARD", board).split())


@pytest.mark.parametrize(
    "line",
    [
        "index 1 3 5 2 4 --rules torus",
        "index 1 3 5 2 4 --puzzle level.txt",
        "generate 7 --rules torus",
        "compare 4..5 --rules torus",
    ],
)
def test_so_do_the_commands_that_take_no_one_board(line):
    assert re.search("torus|regions|--rules", refusal(*line.split()))


def test_the_options_keep_the_rules():
    due = [solution for solution in of_level(LEVEL).solutions() if solution[0] == 0]
    assert output_of("count", "level.txt", "--queen", "a5") == f"{len(due)}\n" != "0\n"
    assert output_of("count", "5..7", "--rules", "torus").split()[3:] == [
        "5",
        "10",
        "agrees",
        "6",
        "0",
        "none",
        "7",
        "28",
        "agrees",
    ]
    assert output_of("count", "--each", "-", "--rules", "torus", input='{"n": 7}') == "1: 28\n"
    assert ferz.parse(output_of("convert", "level.txt", "--block", "a1", "--json")) == Puzzle(
        5, regions=LEVEL, blocked=["a1"]
    )
    assert "cannot hold regions" in refusal("convert", "level.txt", "--format", "fen")


def test_a_level_has_borders_in_text_with_and_without_colour():
    plain = ferz.show(PUZZLE).splitlines()
    assert plain[:3] == ["  +-------+-----------+", "5 |A.   . |B.   .   . |", "  |       +---+       |"]
    coloured = ferz.show(PUZZLE, colour=True)
    assert len(set(re.findall(r"48;5;(\d+)", coloured))) == 5
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured).splitlines()[2] == "  ┃       ┣━━━┓       ┃"
    drawn = output_of("list", "level.txt", "--limit", 2, "--format", "board")
    assert drawn == "\n".join(f"{solution}\n" for solution in list(ferz.solutions(PUZZLE))[:2])


def bold_length(svg):
    """In squares' sides. The picture's thickest lines are its borders."""
    paths = [each for each in ElementTree.fromstring(svg) if each.tag.endswith("path")]
    widest = max(float(path.get("stroke-width")) for path in paths)
    ends = [
        list(map(float, re.findall(r"[\d.]+", path.get("d"))))
        for path in paths
        if float(path.get("stroke-width")) == widest
    ]
    side = max(x2 - x1 for x1, _, x2, _ in ends) / 5
    return round(sum(x2 - x1 + y2 - y1 for x1, y1, x2, y2 in ends) / side)


def test_every_picture_of_a_level_has_its_borders():
    lines = [*LEVEL, *map("".join, zip(*LEVEL, strict=True))]
    due = 4 * 5 + sum(line[at] != line[at + 1] for line in lines for at in range(4))
    assert bold_length(PUZZLE._repr_svg_()) == bold_length(ferz.solve(PUZZLE)._repr_svg_()) == due
    for line, boards in ("show level.txt", 1), ("solve level.txt", 1), ("list level.txt --limit 2", 2):
        output_of(*line.split(), "-o", "out.svg")
        assert bold_length(Path("out.svg").read_text()) == boards * due
        output_of(*line.split(), "-o", "out.png")
        output_of(*line.split(), "-o", "out.tex")
        assert Path("out.tex").read_text().count("/.pic={") >= 5
