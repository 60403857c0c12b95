/* Each polygon is scan-converted into rows of bits. Each border between set and clear bits is then followed
 * round as a staircase, which Douglas and Peucker's method straightens into a few segments. */
#include "server/geometry/clearance/shadow.h"

#include "server/geometry/lists.h"

#define FINEST_CELL 0.005

/* In cells. An outline may cut a corner of the bitmap, which is up to a cell beyond the surface already, but
 * spans a hollow more freely: a passage is measured between what sticks out. */
#define MOST_CUT_OFF 1.0
#define MOST_FILLED_IN 4.0
#define SMALLEST_HOLE 100.0

enum {
    MOST_CELLS_ACROSS = 8192, /* beyond 40 m, cells grow */
    BORDER = 8,               /* cells round the floors; what lies further out is drawn here, harmlessly */
    WORD_BITS = 64,
};

static vec2d shadow_frame(const shadow *shadow, vec2 point) {
    vec2d offset = vec2d_sub(vec2d_of(point), shadow->origin);
    return (vec2d){vec2d_dot(shadow->along, offset), vec2d_cross(shadow->along, offset)};
}

static vec2d shadow_to_metres(const shadow *shadow, vec2d cells) {
    vec2d point = vec2d_add_scaled(shadow->origin, shadow->cell * cells.x, shadow->along);
    return vec2d_add_scaled(point, shadow->cell * cells.y, vec2d_left(shadow->along));
}

/* The first edge that is long enough to have a clear direction. The longest might be any of several. */
static vec2d floor_direction(const scene *scene) {
    const double long_enough = 0.3;
    for (uint32_t i = 1; scene->floor_count > 0 && i < scene->floors[0].outline.count; i++) {
        vec2d from = vec2d_of(scene->floors[0].outline.points[0]);
        vec2d to = vec2d_of(scene->floors[0].outline.points[i]);
        if (vec2d_distance(from, to) > long_enough) {
            return vec2d_scale(vec2d_sub(to, from), 1 / vec2d_distance(from, to));
        }
    }
    return (vec2d){1, 0};
}

shadow shadow_new(const scene *scene) {
    shadow shadow = {.along = floor_direction(scene), .cell = 1};
    extent box = scene->floor_count ? EXTENT_EMPTY : (extent){0};
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        for (uint32_t j = 0; j < floor->outline.count; j++) {
            extent_add(&box, shadow_frame(&shadow, floor->outline.points[j]));
        }
    }
    double cell = fmax(FINEST_CELL, extent_span(box) / MOST_CELLS_ACROSS);
    /* Half a cell more keeps surfaces at round distances from the floor's edge off the cells' borders. */
    shadow.origin =
        shadow_to_metres(&shadow, vec2d_add_scaled(box.low, -cell * (BORDER + 0.5), (vec2d){1, 1}));
    shadow.cell = cell;
    shadow.columns = (int)((box.high.x - box.low.x) / cell) + 2 * BORDER + 2;
    shadow.rows = (int)((box.high.y - box.low.y) / cell) + 2 * BORDER + 2;
    shadow.row_words = shadow.columns / WORD_BITS + 1;
    shadow.bits = memory_new((size_t)shadow.rows * (size_t)shadow.row_words, sizeof *shadow.bits);
    shadow.lefts = memory_new((size_t)shadow.rows, sizeof *shadow.lefts);
    shadow.rights = memory_new((size_t)shadow.rows, sizeof *shadow.rights);
    return shadow;
}

void shadow_free(shadow *shadow) {
    free(shadow->bits);
    free(shadow->lefts);
    free(shadow->rights);
    shadow->bits = NULL;
    shadow->lefts = shadow->rights = NULL;
}

/* The outermost cells stay clear, so that tracing never leaves the bitmap. */
static int inner_cell(float coordinate, int count) {
    return (int)float_clamp(coordinate, 1.0f, (float)(count - 2));
}

static void widen_row(shadow *shadow, int row, float x) {
    shadow->lefts[row] = float_min(shadow->lefts[row], x);
    shadow->rights[row] = float_max(shadow->rights[row], x);
}

static void draw_edge(shadow *shadow, vec2 low, vec2 high) {
    int first = inner_cell(low.y, shadow->rows);
    int last = inner_cell(high.y, shadow->rows);
    widen_row(shadow, first, low.x);
    widen_row(shadow, last, high.x);
    float slope = first < last ? (high.x - low.x) / (high.y - low.y) : 0.0f;
    for (int row = first + 1; row <= last; row++) {
        float x = low.x + slope * ((float)row - low.y);
        widen_row(shadow, row - 1, x);
        widen_row(shadow, row, x);
    }
}

static void fill_row(shadow *shadow, int row) {
    unsigned first = (unsigned)inner_cell(shadow->lefts[row], shadow->columns);
    unsigned last = (unsigned)inner_cell(shadow->rights[row], shadow->columns);
    uint64_t *words = shadow->bits + (size_t)row * (size_t)shadow->row_words;
    uint64_t mask = UINT64_MAX << first % WORD_BITS;
    for (unsigned word = first / WORD_BITS; word < last / WORD_BITS; word++, mask = UINT64_MAX) {
        words[word] |= mask;
        shadow->work++;
    }
    words[last / WORD_BITS] |= mask & UINT64_MAX >> (WORD_BITS - 1 - last % WORD_BITS);
}

void shadow_draw(shadow *shadow, const vec2 *corners, int count) {
    vec2 cells[SHADOW_MAX_CORNERS];
    float low = INFINITY;
    float high = -INFINITY;
    for (int i = 0; i < count; i++) {
        cells[i] = vec2d_rounded(vec2d_scale(shadow_frame(shadow, corners[i]), 1 / shadow->cell));
        low = float_min(low, cells[i].y);
        high = float_max(high, cells[i].y);
    }
    int first = inner_cell(low, shadow->rows);
    int last = inner_cell(high, shadow->rows);
    for (int row = first; row <= last; row++) {
        shadow->lefts[row] = INFINITY;
        shadow->rights[row] = -INFINITY;
    }
    for (int i = 0, before = count - 1; i < count; before = i++) {
        bool rises = cells[before].y < cells[i].y;
        draw_edge(shadow, cells[rises ? before : i], cells[rises ? i : before]);
    }
    for (int row = first; row <= last; row++) {
        fill_row(shadow, row);
        shadow->work++;
    }
}

typedef struct {
    const shadow *shadow;
    uint64_t *traced; /* the cells whose lower side has been */
    vec2d *turns;
    uint32_t turn_count, turn_capacity;
    index_stack spans;
} tracer;

static size_t word_at(const shadow *shadow, int x, int y) {
    return (size_t)y * (size_t)shadow->row_words + (size_t)x / WORD_BITS;
}

/* The cell ahead and to the left of a walker at a corner of the cells. */
static bool is_covered(const shadow *shadow, int x, int y, int dx, int dy) {
    x -= dx - dy < 0;
    y -= dx + dy < 0;
    return shadow->bits[word_at(shadow, x, y)] >> x % WORD_BITS & 1;
}

static void add_turn(tracer *tracer, int x, int y) {
    tracer->turns =
        list_grow(tracer->turns, tracer->turn_count, &tracer->turn_capacity, sizeof *tracer->turns);
    tracer->turns[tracer->turn_count++] = (vec2d){x, y};
}

/* Walks with the shadow on the left, and lists the turns, the first of them again at the end. */
static void follow(tracer *tracer, int start_x, int start_y) {
    int x = start_x;
    int y = start_y;
    int dx = 1;
    int dy = 0;
    tracer->turn_count = 0;
    add_turn(tracer, x, y);
    do {
        if (dx == 1) {
            tracer->traced[word_at(tracer->shadow, x, y)] |= 1ULL << x % WORD_BITS;
        }
        x += dx;
        y += dy;
        int leftwards =
            is_covered(tracer->shadow, x, y, dy, -dx) ? -1 : !is_covered(tracer->shadow, x, y, dx, dy);
        if (leftwards) {
            add_turn(tracer, x, y);
            int old_dx = dx;
            dx = -leftwards * dy;
            dy = leftwards * old_dx;
        }
    } while (x != start_x || y != start_y || dx != 1);
}

/* The turn between two others that strays furthest past what is allowed; NO_INDEX if none does. */
static uint32_t worst_turn(const vec2d *turns, uint32_t from, uint32_t to) {
    vec2d chord = vec2d_sub(turns[to], turns[from]);
    uint32_t worst = NO_INDEX;
    double most = 1;
    for (uint32_t i = from + 1; i < to; i++) {
        vec2d offset = vec2d_sub(turns[i], turns[from]);
        double ahead = vec2d_dot(chord, offset);
        bool is_filled_in = vec2d_cross(chord, offset) > 0 && ahead > 0 && ahead < vec2d_dot(chord, chord);
        double allowed = is_filled_in ? MOST_FILLED_IN : MOST_CUT_OFF;
        double strays =
            vec2d_segment_distance_squared(turns[from], turns[to], turns[i]) / (allowed * allowed);
        if (strays > most) {
            most = strays;
            worst = i;
        }
    }
    return worst;
}

/* Douglas and Peucker's method, from the start onwards. */
static void add_straightened(tracer *tracer, segment_tag tag, segment_soup *soup) {
    index_push(&tracer->spans, tracer->turn_count - 1);
    for (uint32_t from = 0; tracer->spans.count > 0;) {
        uint32_t to = tracer->spans.items[tracer->spans.count - 1];
        uint32_t worst = worst_turn(tracer->turns, from, to);
        if (worst != NO_INDEX) {
            index_push(&tracer->spans, worst);
            continue;
        }
        segment_soup_add(soup, shadow_to_metres(tracer->shadow, tracer->turns[from]),
                         shadow_to_metres(tracer->shadow, tracer->turns[to]), tag);
        from = index_pop(&tracer->spans);
    }
}

void shadow_trace(const shadow *shadow, segment_tag tag, uint32_t most, segment_soup *soup) {
    size_t row_words = (size_t)shadow->row_words;
    size_t words = (size_t)shadow->rows * row_words;
    tracer tracer = {.shadow = shadow, .traced = memory_new(words, sizeof *tracer.traced)};
    for (size_t word = row_words; word < words && soup->count <= most; word++) {
        uint64_t lower_sides = shadow->bits[word] & ~shadow->bits[word - row_words];
        while (lower_sides & ~tracer.traced[word]) {
            int x = (int)(word % row_words) * WORD_BITS + __builtin_ctzll(lower_sides & ~tracer.traced[word]);
            follow(&tracer, x, (int)(word / row_words));
            double area = vec2d_ring_area(tracer.turns, tracer.turn_count);
            if (area > 0 || -area > SMALLEST_HOLE) {
                add_straightened(&tracer, tag, soup);
            }
        }
    }
    free(tracer.traced);
    free(tracer.turns);
    free(tracer.spans.items);
}
