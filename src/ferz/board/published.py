"""Published numbers of solutions. They serve self-checks and estimates; no count is ever read from here."""

from ferz.board.puzzle import Puzzle

TOTALS = {
    1: 1,
    2: 0,
    3: 0,
    4: 2,
    5: 10,
    6: 4,
    7: 40,
    8: 92,
    9: 352,
    10: 724,
    11: 2_680,
    12: 14_200,
    13: 73_712,
    14: 365_596,
    15: 2_279_184,
    16: 14_772_512,
    17: 95_815_104,
    18: 666_090_624,
    19: 4_968_057_848,
    20: 39_029_188_884,
    21: 314_666_222_712,
    22: 2_691_008_701_644,
    23: 24_233_937_684_440,
    24: 227_514_171_973_736,
    25: 2_207_893_435_808_352,
    26: 22_317_699_616_364_044,
    27: 234_907_967_154_122_528,
    28: 2_564_269_152_506_723_832,
}
"""The solutions for each N: OEIS A000170.

N = 28 is from two projects on GitHub, which agree: peterallenwebb/pnqueens and SergeyChere/colorsplit-nqueens.
"""

REPORTED_ONCE = {29: 28_898_919_943_828_158_328}
"""Counts that nobody has confirmed. This one is from peterallenwebb/pnqueens."""

UNIQUE = {
    1: 1,
    2: 0,
    3: 0,
    4: 1,
    5: 2,
    6: 1,
    7: 6,
    8: 12,
    9: 46,
    10: 92,
    11: 341,
    12: 1_787,
    13: 9_233,
    14: 45_752,
    15: 285_053,
    16: 1_846_955,
    17: 11_977_939,
    18: 83_263_591,
    19: 621_012_754,
    20: 4_878_666_808,
    21: 39_333_324_973,
    22: 336_376_244_042,
    23: 3_029_242_658_210,
    24: 28_439_272_956_934,
    25: 275_986_683_743_434,
    26: 2_789_712_466_510_289,
    27: 29_363_495_934_315_694,
    28: 320_533_644_219_711_383,
}
"""The solutions up to rotation and reflection: OEIS A002562."""

_TOTALS_BY_RULES = {
    "classic": TOTALS,
    "torus": {  # OEIS A007705
        1: 1, 5: 10, 7: 28, 11: 88, 13: 4_524, 17: 140_692, 19: 820_496, 23: 128_850_048, 25: 1_957_725_000,
        29: 605_917_055_356, 31: 13_404_947_681_712,
    },
    "superqueens": {  # OEIS A051223
        1: 1, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0, 7: 0, 8: 0, 9: 0, 10: 4, 11: 44, 12: 156, 13: 1_876, 14: 5_180,
        15: 32_516, 16: 202_900, 17: 1_330_622, 18: 8_924_976, 19: 64_492_432, 20: 495_864_256, 21: 3_977_841_852,
        22: 34_092_182_276, 23: 306_819_842_212, 24: 2_883_202_816_808, 25: 28_144_109_776_812,
        26: 286_022_102_245_804,
    },
    "semiqueens": {  # OEIS A099152
        1: 1, 2: 1, 3: 3, 4: 7, 5: 23, 6: 83, 7: 405, 8: 2_113, 9: 12_657, 10: 82_297, 11: 596_483, 12: 4_698_655,
        13: 40_071_743, 14: 367_854_835, 15: 3_622_508_685, 16: 38_027_715_185, 17: 424_060_091_065,
        18: 5_006_620_130_753, 19: 62_395_131_973_755, 20: 818_456_924_866_815, 21: 11_271_715_349_614_463,
    },
}  # fmt: skip

_GROWTH_PERCENT = 39


def total_of(puzzle: Puzzle) -> int | None:
    """The confirmed count of a board, if it has one."""
    return None if puzzle._has_clues else _TOTALS_BY_RULES.get(puzzle.rules.name, {}).get(puzzle.n)


def expected_solutions(n: int) -> int:
    """The published total. Past the last one, each size has about 0.39 N times as many as the one before."""
    published = TOTALS | REPORTED_ONCE
    if n in published:
        return published[n]
    last_published = max(published)
    total = published[last_published]
    for size in range(last_published + 1, n + 1):
        total = total * size * _GROWTH_PERCENT // 100
    return total
