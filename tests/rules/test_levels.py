"""The reasoner never closes a square of a solution, and generated levels are what they claim to be."""

import json
from collections import Counter
from pathlib import Path

import pytest
from rules_oracle import KINDS, is_connected, of_level, random_board
from support import DATA, needs_data, output_of, refusal

import ferz
from ferz import Puzzle

HARDNESS = "forced", "confined", "look ahead", "crowded", "trial", "guess"
DIFFICULTY_OF = {"forced": "easy", "confined": "easy", "look ahead": "medium"}


def steps_of(puzzle):
    return [event for event in ferz.trace(puzzle) if event.event == "deduce"]


@pytest.mark.parametrize("kind", KINDS)
def test_every_step_is_sound_and_a_guess_is_owned_up_to(kind):
    kinds_seen = Counter()
    for seed in range(150 if kind == "regions" else 25):
        board = random_board(kind, seed)
        left = board.solutions()
        is_solvable, is_unique = bool(left), len(left) == 1
        story = ferz.narrate(board.puzzle)
        for event in (step.event for step in story if step.event.event == "deduce"):
            kinds_seen[event.kind] += 1
            assert not any(solution[row] == col for solution in left for row, col in event.crossed)
            if event.queen:
                row, col = event.queen
                agreeing = [solution for solution in left if solution[row] == col]
                assert agreeing if event.kind == "guess" else agreeing == left
                left = agreeing
        assert story.ending.startswith("Solved") == is_solvable
        assert is_unique or "only solution" not in story.ending
    assert kinds_seen.keys() >= ({*HARDNESS, "dead end"} if kind == "regions" else {"forced", "guess"})


@pytest.mark.parametrize(
    ("seed", "sentence"),
    [
        (0, "Region 2 has no open square."),
        (4, "so this is a guess: of the 2 open squares of region 5, row 1, column 2 leads to a solution."),
        (8, "A queen on row 1, column 5 would force one on row 5, column 3, and leave region 1 no square, so none can"),
    ],
)
def test_the_sentences_that_the_guide_does_not_show(seed, sentence):
    assert any(sentence in step.sentence for step in steps_of(random_board("regions", seed).puzzle))


def test_explain_gives_a_hint_and_its_steps_as_data():
    Path("level.txt").write_text("AABBB\nAACBB\nDCCCB\nDDEEB\nDDEEE\n")
    _rules, hint, cut = output_of("explain", "level.txt", "--steps", 1).splitlines()
    assert (hint, cut) == (steps_of(ferz.read("level.txt"))[0].sentence, "Cut after 1 step; the reasoning goes on.")
    *steps, last = map(json.loads, output_of("explain", "level.txt", "--json").splitlines())
    assert sorted(step["queen"] for step in steps if step["queen"]) == list(map(list, enumerate(last["columns"])))
    output_of("explain", "level.txt", "-o", "steps.csv")
    assert Path("steps.csv").read_text().startswith("event,kind,sentence,queen,crossed,solution\n")
    story = ferz.narrate(ferz.read("level.txt"))
    assert all(len(story.diagram(step, colour=colour)) == 12 for step in story for colour in (False, True))


@needs_data
@pytest.mark.slow
def test_nearly_all_community_levels_need_no_guess():
    levels = map(json.loads, (DATA / "regions" / "community.jsonl").read_text().splitlines())
    unique = [Puzzle(len(each["regions"]), regions=each["regions"]) for each in levels if each["solutions"] == 1]
    guessed = [level for level in unique if any(step.kind == "guess" for step in steps_of(level))]
    assert len(guessed) <= 0.05 * len(unique)


def check_level(generated):
    assert of_level(generated.regions).solutions() == [tuple(generated.solution)]
    assert all(is_connected(generated.regions, label) for label in set(sum(generated.regions, ())))
    hardest = max((step.kind for step in steps_of(generated.puzzle)), key=HARDNESS.index)
    assert hardest != "guess"
    assert generated.difficulty == DIFFICULTY_OF.get(hardest, "hard")


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", None])
@pytest.mark.parametrize("n", [5, 7])
def test_a_generated_level_is_connected_unique_and_as_hard_as_it_says(n, difficulty):
    levels = ferz.generate(n, count=6, seed=1, difficulty=difficulty, rules="regions")
    assert len({each.regions for each in levels}) == 6
    for each in levels:
        assert difficulty in (None, each.difficulty)
        check_level(each)
    assert ferz.generate(n, count=2, seed=1, difficulty=difficulty, rules="regions") == levels[:2]


@pytest.mark.slow
@pytest.mark.parametrize(("n", "count"), [(6, 100), (9, 10), (12, 2)])
def test_more_and_larger_levels(n, count):
    for each in ferz.generate(n, count=count, seed=2, difficulty="medium" if n > 9 else None, rules="regions"):
        check_level(each)


@pytest.mark.parametrize("name", ["pack.txt", "pack.json", "pack.jsonl"])
def test_a_pack_is_read_back(name):
    output_of("generate", 6, "--rules", "regions", "--count", 3, "--seed", 1, "-o", name)
    due = [each.solution for each in ferz.generate(6, count=3, seed=1, rules="regions")]
    assert [each.solution for each in ferz.solve_each(name, threads=1)] == due


def test_a_sheet_has_the_rules_and_its_command():
    output_of("generate", 6, "--rules", "regions", "--seed", 1, "-o", "pack.svg")
    assert "in each region, with no two touching" in Path("pack.svg").read_text()
    assert "--seed 1 --rules regions" in Path("pack-answers.svg").read_text()


@pytest.mark.parametrize(
    ("line", "cause"), [("4", "from N = 5 to 15"), ("16", "5 to 15"), ("8 --clues both", "--clues")]
)
def test_what_cannot_be_generated(line, cause):
    assert cause in refusal("generate", *line.split(), "--rules", "regions")
