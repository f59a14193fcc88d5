"""A ledger of any of these jobs may be years into its run. These values never change."""

import pytest

from ferz import Puzzle
from ferz.counting.methods import registry, symmetric
from ferz.counting.plan import Job

COLOURS_OF_EMPTY_BOARDS = {
    1: "35b96bfe60922cf4",
    2: "58b507392b1b2f44",
    3: "d966a1a136c4bcb6",
    4: "41d8447a09e17226",
    5: "473aec48b1e9f278",
    6: "129908f3ef3d8d37",
    7: "51214c5dce458337",
    8: "adb0632932a8146d",
    9: "6a0f72058fa9db1c",
    10: "854ac443617f3e57",
    11: "9370521d7050f755",
    12: "d9bb1234af170021",
    13: "f6f729ef1b4d267d",
    14: "657c3517b5b060a9",
    15: "dce457a962eaacdc",
    16: "d15f69b2dd0f2913",
    17: "41ef9a0a959e0a13",
    18: "15b4d65e6fa03845",
    19: "e09a8ef9673c83c9",
    20: "f57de97e251aaede",
    21: "66973db4d7b66c12",
    22: "ec593e2874bbd116",
    23: "f61e5e0e8d02f14a",
    24: "ece47441fede91f4",
    25: "923eabde814c7e39",
    26: "becfb855f4217d34",
    27: "055e98b464699824",
    28: "427da74ba3fa1219",
    29: "fe544d026d9753f7",
    30: "196c1f93ac7802c2",
}
COLOURS_OF_PUZZLES = {
    14: "4c86e432ff118cc8",
    21: "fb5c6beec7daaeb5",
    26: "ac746ca54f6ec658",
    29: "a6179df67b722e82",
    30: "88c6fbc8a0c364c8",
}
RINGS = {
    2: "7a64c69185d08a61",
    4: "5a90a7e0909862b3",
    6: "b6ecdff53ec014a9",
    8: "6e754c649863c5b2",
    10: "fb0a08262d7536c3",
    12: "f76de0b6b3ab945e",
    14: "ed416f0f56128dc0",
    16: "807fd091d3283634",
    18: "9b5620b0c285b335",
    20: "48119951590b4e8a",
    22: "ca41846e63aa6bab",
    24: "27154a45766dfad3",
    26: "76667c14aa15a41c",
    28: "76ff89d4456e3fc8",
    30: "b15087938ce14c9c",
}
HALVES_OF_EMPTY_BOARDS = {
    1: "3697ca525cd5ffd2",
    2: "e648f0d288846d47",
    3: "e78cfa2cfd2e4da5",
    4: "04ae8cf423f140c7",
    5: "e9ada66706ad9897",
    6: "21d6e0eba721e935",
    7: "1369b459d5cb638a",
    8: "bbb76baea109e664",
    9: "ff21eb83355c32be",
    10: "8cdaf0d94f056c42",
    11: "464d68d2a5d48eee",
    12: "9eb436fd29885750",
    13: "271637c5adc4c431",
    14: "edf12a13c98e16fc",
    15: "5977f94b219f5654",
    16: "ae144cdf0f52b1e8",
    17: "bc286474ed042aa5",
    18: "d8be1c9dcfd81a73",
    19: "e7aae50ca573c705",
    20: "18aa4d21ef4bd4ae",
    21: "c5731e14c26e5000",
    22: "bc1718a69deef652",
    23: "ab28cca40632b29a",
    24: "f0e8c3b577440925",
    25: "23c93932c41dca7c",
    26: "0852af790b32e18b",
    27: "d818fc8c550c3aea",
    28: "94ec9540f98dbd2a",
}
HALVES_OF_PUZZLES = {
    14: "87a9eaf84d4d9509",
    21: "fe0e415c273fa276",
    26: "30cd4a654b9cb9dc",
    28: "b6e4411f02ad3696",
}
# A count, a list and a unique list.
BACKTRACK_OF_EMPTY_BOARDS = {
    1: ("284e3c79240a83c3", "6694814afe602419", "7b46ad9f9ea89ac8"),
    5: ("049e58c7710b8cfb", "873e926a5fc678e7", "77ccc896f57197cd"),
    12: ("67250bb18118a78d", "503a4f8c233a2e41", "6131d923882e07b3"),
    17: ("1041eefa7696d4ac", "c2a71ff3f05b4fcb", "a881b30a6d4b7b97"),
    18: ("215c9dfe448be5b5", "d3f9cb983d3fb40f", "d2fe05ccc8af3214"),
    40: ("9c198e7ec0e8da1f", "3b3db4c12dd9b568", "1f28228f26b587c8"),
}
BACKTRACK_OF_PUZZLES = {
    9: "28f4c8c8f6d19752",
    21: "418520d878ec64ee",
    64: "fa6c33ea82d0eb1c",
}

SQUARES_OF_PUZZLES = {9: "7b3a1bc1c68656a4", 14: "799138aaf8249fcf", 21: "b754b9e5c173b3ab"}
SYMMETRIC = [
    (Puzzle(13), "8c75c6fa6b77d632", "180c95c1a4dcfb80"),
    (Puzzle(14), "031b786f34702cab", "b32c9c372a973917"),
    (Puzzle(29), "93be11d242be301d", "ef954cf858ab6d3e"),
    (Puzzle(30), "a4dee74fce935f38", "4aa8a1df231eed29"),
    (Puzzle(61), "2a4187200bbe4100", "f16b9b2479b87059"),
    (Puzzle(21, queens=["b1"], blocked=["c2"]), "25f17a6bd1b6326f", "33051a1ba56e0632"),
]


def fingerprint(name, version, job):
    (plan,) = [plan for plan in registry.PLANS if (plan.name, plan.version) == (name, version)]
    return plan(job).fingerprint[:16]


def puzzle_count(n):
    return Job("count", Puzzle(n, queens=["a1"], blocked=["c2"]))


@pytest.mark.parametrize(("n", "due"), COLOURS_OF_EMPTY_BOARDS.items())
def test_colours_of_an_empty_board(n, due):
    assert fingerprint("colours", 1, Job("count", Puzzle(n))) == due


@pytest.mark.parametrize(("n", "due"), COLOURS_OF_PUZZLES.items())
def test_colours_of_a_puzzle(n, due):
    assert fingerprint("colours", 1, puzzle_count(n)) == due


@pytest.mark.parametrize(("n", "due"), RINGS.items())
def test_rings(n, due):
    assert fingerprint("rings", 1, Job("count", Puzzle(n))) == due


@pytest.mark.parametrize(("n", "due"), HALVES_OF_EMPTY_BOARDS.items())
def test_halves_of_an_empty_board(n, due):
    assert fingerprint("halves", 1, Job("count", Puzzle(n))) == due


@pytest.mark.parametrize(("n", "due"), HALVES_OF_PUZZLES.items())
def test_halves_of_a_puzzle(n, due):
    assert fingerprint("halves", 1, puzzle_count(n)) == due


@pytest.mark.parametrize(("n", "due"), BACKTRACK_OF_EMPTY_BOARDS.items())
def test_backtrack_of_an_empty_board(n, due):
    jobs = Job("count", Puzzle(n)), Job("list", Puzzle(n)), Job("list", Puzzle(n), unique=True)
    assert tuple(fingerprint("backtrack", 1, job) for job in jobs) == due


@pytest.mark.parametrize(("n", "due"), BACKTRACK_OF_PUZZLES.items())
def test_backtrack_of_a_puzzle(n, due):
    assert fingerprint("backtrack", 1, puzzle_count(n)) == due


@pytest.mark.parametrize(("n", "due"), SQUARES_OF_PUZZLES.items())
def test_squares_of_a_puzzle(n, due):
    assert fingerprint("squares", 1, Job("count by square", puzzle_count(n).puzzle)) == due


@pytest.mark.parametrize(("puzzle", "half_turn", "quarter_turn"), SYMMETRIC)
def test_symmetric(puzzle, half_turn, quarter_turn):
    assert fingerprint("symmetric", 1, symmetric.count_job(puzzle, "half-turn")) == half_turn
    assert fingerprint("symmetric", 1, symmetric.count_job(puzzle, "quarter-turn")) == quarter_turn
