/* Plain bitmask backtrackers for other rules, to time ferz against. Usage: rules torus|superqueens|semiqueens N */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int n;
static uint64_t all;

static uint64_t torus(uint64_t columns, uint64_t left, uint64_t right) {
    if (columns == all) return 1;
    left = (left >> 1 | left << (n - 1)) & all;
    right = (right << 1 | right >> (n - 1)) & all;
    uint64_t total = 0;
    for (uint64_t free = all & ~(columns | left | right); free; free &= free - 1) {
        uint64_t queen = free & -free;
        total += torus(columns | queen, left | queen, right | queen);
    }
    return total;
}

/* `last` and `before` are the queens of the two rows above. */
static uint64_t superqueens(uint64_t columns, uint64_t left, uint64_t right, uint64_t last, uint64_t before) {
    if (columns == all) return 1;
    left >>= 1;
    right <<= 1;
    uint64_t leaps = last << 2 | last >> 2 | before << 1 | before >> 1;
    uint64_t total = 0;
    for (uint64_t free = all & ~(columns | left | right | leaps); free; free &= free - 1) {
        uint64_t queen = free & -free;
        total += superqueens(columns | queen, left | queen, right | queen, queen, last);
    }
    return total;
}

static uint64_t semiqueens(uint64_t columns, uint64_t left) {
    if (columns == all) return 1;
    left >>= 1;
    uint64_t total = 0;
    for (uint64_t free = all & ~(columns | left); free; free &= free - 1) {
        uint64_t queen = free & -free;
        total += semiqueens(columns | queen, left | queen);
    }
    return total;
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    n = atoi(arguments[2]);
    all = (UINT64_C(1) << n) - 1;
    uint64_t total = 0;
    if (!strcmp(arguments[1], "torus")) {
        total = n * torus(1, 1, 1); /* a solution can slide sideways, so the first queen is fixed */
    } else if (!strcmp(arguments[1], "superqueens")) {
        for (int col = 0; 2 * col < n; col++) { /* and its mirror image */
            uint64_t queen = UINT64_C(1) << col;
            total += (2 * col + 1 == n ? 1 : 2) * superqueens(queen, queen, queen, queen, 0);
        }
    } else {
        total = semiqueens(0, 0);
    }
    printf("%llu\n", (unsigned long long)total);
    return 0;
}
