/* A depth-first search through the open cells carves a spanning tree. The coins are then spread as far from
 * each other as they can be, and the starts are chosen so that each is nearest to a fair share of them. */
#include "server/games/maze/carve.h"

#include "common/base/memory.h"

enum {
    FEWEST_CELLS_A_COIN = 4,
    DEAD_END_BONUS = 2, /* steps: a coin at the end of a passage is a better find than one just short of it */
    CLEAR_START = 3,    /* steps to the nearest coin, so that none is a gift */
};

uint32_t maze_keep_largest_part(maze_grid *grid) {
    uint16_t steps[MAZE_MAX_CELLS];
    bool is_seen[MAZE_MAX_CELLS] = {0};
    uint32_t root = 0;
    uint32_t largest = 0;
    for (uint32_t from = 0; from < maze_cell_count(grid); from++) {
        if (is_seen[from] || grid->ways[from] == 0) {
            continue;
        }
        uint32_t count = maze_measure(grid, from, steps);
        for (uint32_t cell = 0; cell < maze_cell_count(grid); cell++) {
            is_seen[cell] |= steps[cell] != MAZE_UNREACHED;
        }
        root = count > largest ? from : root;
        largest = count > largest ? count : largest;
    }
    maze_measure(grid, root, steps);
    for (uint32_t cell = 0; cell < maze_cell_count(grid); cell++) {
        grid->ways[cell] = steps[cell] == MAZE_UNREACHED ? 0 : grid->ways[cell];
    }
    return largest;
}

/* The open cells, shuffled, so that the first of several equally good ones is a random one. */
typedef struct {
    uint32_t cells[MAZE_MAX_CELLS];
    uint32_t count;
} deck;

static void shuffle(deck *deck, const maze_grid *open, rng *rng) {
    for (uint32_t cell = 0; cell < maze_cell_count(open); cell++) {
        if (open->ways[cell] != 0) {
            uint32_t swapped = rng_below(rng, deck->count + 1);
            deck->cells[deck->count++] = deck->cells[swapped];
            deck->cells[swapped] = cell;
        }
    }
}

/* Depth first, on a stack of its own. A cell has been visited once it has a passage. */
static void dig(const maze_grid *open, uint32_t start, rng *rng, maze_grid *grid) {
    *grid = (maze_grid){.columns = open->columns, .rows = open->rows};
    uint32_t stack[MAZE_MAX_CELLS] = {start};
    for (uint32_t depth = 1; depth > 0;) {
        uint32_t cell = stack[depth - 1];
        maze_way fresh[MAZE_NO_WAY];
        uint32_t count = 0;
        for (maze_way way = 0; way < MAZE_NO_WAY; way++) {
            if (maze_leads(open, cell, way) && grid->ways[maze_neighbour(grid, cell, way)] == 0) {
                fresh[count++] = way;
            }
        }
        if (count == 0) {
            depth--;
        } else {
            maze_way way = fresh[rng_below(rng, count)];
            maze_join(grid, cell, way);
            stack[depth++] = maze_neighbour(grid, cell, way);
        }
    }
}

typedef uint16_t step_table[MAZE_MAX_CELLS];

/* Each goes as far as it can from where the digging began, and from those before it. */
static void place_coins(maze_design *design, const deck *deck, step_table *steps_to_coin) {
    step_table gaps;
    maze_measure(&design->grid, design->starts[0], gaps);
    for (uint32_t coin = 0; coin < design->coin_count; coin++) {
        int best = 0;
        for (const uint32_t *cell = deck->cells; cell < deck->cells + deck->count; cell++) {
            bool is_dead_end = __builtin_popcount(design->grid.ways[*cell]) == 1;
            int merit = gaps[*cell] + (is_dead_end && gaps[*cell] > 1 ? DEAD_END_BONUS : 0);
            design->coins[coin] = merit > best ? *cell : design->coins[coin];
            best = int_max(best, merit);
        }
        maze_measure(&design->grid, design->coins[coin], steps_to_coin[coin]);
        for (uint32_t cell = 0; cell < MAZE_MAX_CELLS; cell++) {
            gaps[cell] = (uint16_t)int_min(gaps[cell], steps_to_coin[coin][cell]);
        }
    }
}

/* How unevenly the coins fall to the first `count` starts, if each goes to the nearest. */
static int unfairness(const maze_design *design, int count, step_table *steps_to_coin) {
    int shares[MAX_SEATS] = {0};
    for (uint32_t coin = 0; coin < design->coin_count; coin++) {
        const uint16_t *steps = steps_to_coin[coin];
        int nearest = 0;
        for (int i = 1; i < count; i++) {
            nearest = steps[design->starts[i]] < steps[design->starts[nearest]] ? i : nearest;
        }
        shares[nearest]++;
    }
    int sum = 0;
    for (int i = 0; i < count; i++) {
        sum += shares[i] * shares[i];
    }
    return sum;
}

/* Of the last of `count` starts: the lower the better, and INT32_MAX on a coin or another start. */
static int cost_of_start(const maze_design *design, int count, step_table *steps_to_coin) {
    uint32_t cell = design->starts[count - 1];
    int clear = CLEAR_START;
    for (uint32_t coin = 0; coin < design->coin_count; coin++) {
        clear = int_min(clear, steps_to_coin[coin][cell]);
    }
    for (int i = 0; i < count - 1; i++) {
        clear = design->starts[i] == cell ? 0 : clear;
    }
    return clear == 0 ? INT32_MAX : unfairness(design, count, steps_to_coin) + 2 * (CLEAR_START - clear);
}

/* The fairest for a match of `count`, given those before it. Returns its cost. */
static int place_start(maze_design *design, int count, const deck *deck, step_table *steps_to_coin) {
    uint32_t best = design->starts[0];
    int least = INT32_MAX;
    for (const uint32_t *cell = deck->cells; cell < deck->cells + deck->count; cell++) {
        design->starts[count - 1] = *cell;
        int cost = cost_of_start(design, count, steps_to_coin);
        best = cost < least ? *cell : best;
        least = int_min(least, cost);
    }
    design->starts[count - 1] = best;
    return least;
}

/* A first start deep in a side passage has no fair partner, so several are tried. */
static void place_starts(maze_design *design, const deck *deck, step_table *steps_to_coin) {
    uint32_t best = design->starts[0];
    int64_t least = INT32_MAX;
    for (uint32_t i = 0; i < MAZE_FEWEST_CELLS; i++) {
        design->starts[0] = deck->cells[i];
        int64_t cost =
            (int64_t)cost_of_start(design, 1, steps_to_coin) + place_start(design, 2, deck, steps_to_coin);
        best = cost < least ? deck->cells[i] : best;
        least = cost < least ? cost : least;
    }
    design->starts[0] = best;
    for (int count = 2; count <= MAX_SEATS; count++) {
        place_start(design, count, deck, steps_to_coin);
    }
}

void maze_carve(const maze_grid *open, uint32_t coin_count, uint32_t seed, maze_design *design) {
    rng rng = rng_seeded(seed);
    deck deck = {0};
    shuffle(&deck, open, &rng);
    design->starts[0] = deck.cells[0];
    dig(open, design->starts[0], &rng, &design->grid);
    design->coin_count = (uint32_t)int_min((int)coin_count, (int)deck.count / FEWEST_CELLS_A_COIN);
    step_table *steps_to_coin = memory_new(design->coin_count, sizeof *steps_to_coin);
    place_coins(design, &deck, steps_to_coin);
    place_starts(design, &deck, steps_to_coin);
    free(steps_to_coin);
}
