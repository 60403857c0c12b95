/* Neighbouring cells whose tops are about as high make a patch. A patch that fills its smallest rectangle is
 * a box, and any other is cut in two until its parts do. */
#include "server/import/mesh/furniture.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#define LOWEST_TOP 0.15f
#define HIGHEST_TOP 1.85f
#define HIGHEST_TABLE 1.2f /* what starts higher, over floor that was seen, is hanging */
#define WIDEST_GAP 0.45f   /* between the parts of one thing, from bottom to top */
#define KNEE 0.3f
#define NARROWEST_TABLE 0.4f
#define FLAT 0.04f
#define SAME_TOP 0.1f
#define SAME_HEAP 0.3f
#define NARROWEST 0.14f
#define LEAST_FILL 0.8f
#define TURN_STEP (3 * DEGREE)

enum { MOST_BOXES = 400, FEWEST_CELLS = 14, TURNS = 30, CUTS = 8, MOST_PARTS = 32 };

typedef struct {
    const columns *columns;
    const int8_t *levels;
    float *tops; /* above the storey's base; 0 where nothing stands, or once it is in a patch */
    scene *room;
} finder;

typedef struct {
    vec2 at;
    float top, floor;
    bool is_floor_seen, has_side;
} spot;

typedef struct {
    spot *spots;
    int count;
} patch;

/* Around the middles of cells. */
typedef struct {
    vec2 along, low, high;
} rectangle;

static float floor_of(const finder *finder, int cell) {
    return finder->columns->storey.levels[finder->levels[cell]] - finder->columns->base;
}

/* The upper edge of the highest slice of whatever stands there; 0 if nothing does. */
static float rough_top(const finder *finder, int cell) {
    const column *column = &finder->columns->items[cell];
    float floor = floor_of(finder, cell);
    float top = 0;
    float reach = floor + (column->level == NO_LEVEL ? HIGHEST_TOP : HIGHEST_TABLE);
    for (uint64_t left = column->filled & slices_between(floor + LOWEST_TOP, floor + HIGHEST_TOP); left;
         left &= left - 1) {
        float slice = SLICE * (float)__builtin_ctzll(left);
        if (slice > reach) {
            break;
        }
        top = slice + SLICE;
        reach = top + WIDEST_GAP;
    }
    return top;
}

static void measure_tops(finder *finder) {
    const columns *columns = finder->columns;
    float *rough = memory_new((size_t)columns->grid->count, sizeof *rough);
    for (int cell = 0; cell < columns->grid->count; cell++) {
        rough[cell] = finder->levels[cell] == NO_LEVEL ? 0 : rough_top(finder, cell);
    }
    for (uint32_t i = 0; i < columns->surfels->count; i++) {
        vec3 point = columns->surfels->items[i].at;
        int cell = grid_cell_at(columns->grid, point);
        if (cell != NO_CELL && point.y - columns->base <= rough[cell]) {
            finder->tops[cell] = float_max(finder->tops[cell], point.y - columns->base);
        }
    }
    free(rough);
}

static vec2 in_axes(vec2 along, vec2 point) {
    return (vec2){vec2_dot(along, point), vec2_cross(along, point)};
}

static rectangle rectangle_around(patch patch, vec2 along) {
    rectangle box = {along, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < patch.count; i++) {
        vec2 at = in_axes(along, patch.spots[i].at);
        box.low = (vec2){float_min(box.low.x, at.x), float_min(box.low.y, at.y)};
        box.high = (vec2){float_max(box.high.x, at.x), float_max(box.high.y, at.y)};
    }
    return box;
}

static float area_in_cells(const grid *grid, rectangle box) {
    return ((box.high.x - box.low.x) / grid->cell + 1) * ((box.high.y - box.low.y) / grid->cell + 1);
}

/* Furniture mostly stands square to the walls, so a turn has to gain something. */
static rectangle smallest_rectangle(const grid *grid, patch patch) {
    rectangle best = rectangle_around(patch, grid->along);
    float least = 0.92f * area_in_cells(grid, best);
    for (int i = 1; i < TURNS; i++) {
        float angle = atan2f(grid->along.y, grid->along.x) + (float)i * TURN_STEP;
        rectangle turned = rectangle_around(patch, (vec2){cosf(angle), sinf(angle)});
        if (area_in_cells(grid, turned) < least) {
            least = area_in_cells(grid, turned);
            best = turned;
        }
    }
    return best;
}

/* Puts the spots before a cut first, and counts them. Cuts are numbered along the rectangle, then across. */
static int sort_by_cut(patch patch, const rectangle *box, int cut) {
    float share = (float)(cut % CUTS + 1) / (CUTS + 1);
    int count = 0;
    for (int i = 0; i < patch.count; i++) {
        vec2 at = in_axes(box->along, patch.spots[i].at);
        if (cut < CUTS ? at.x < float_lerp(box->low.x, box->high.x, share)
                       : at.y < float_lerp(box->low.y, box->high.y, share)) {
            spot moved = patch.spots[i];
            patch.spots[i] = patch.spots[count];
            patch.spots[count++] = moved;
        }
    }
    return count;
}

/* Where the rectangles around the two parts are smallest. Returns the size of the first. */
static int cut_in_two(const grid *grid, patch whole, const rectangle *box) {
    int best = 0;
    float least = INFINITY;
    for (int cut = 0; cut < 2 * CUTS; cut++) {
        int count = sort_by_cut(whole, box, cut);
        float area = area_in_cells(grid, rectangle_around((patch){whole.spots, count}, box->along)) +
                     area_in_cells(grid, rectangle_around((patch){whole.spots + count, whole.count - count},
                                                          box->along));
        best = area < least ? cut : best;
        least = float_min(area, least);
    }
    return sort_by_cut(whole, box, best);
}

/* Floor was seen under it, and most of its edge has nothing below. */
static bool is_table(const finder *finder, patch patch, vec2 half, float height) {
    int seen = 0, sides = 0;
    for (int i = 0; i < patch.count; i++) {
        seen += patch.spots[i].is_floor_seen;
        sides += patch.spots[i].has_side;
    }
    return 2 * seen > patch.count && (float)sides * finder->columns->grid->cell < 2 * (half.x + half.y) &&
           height > KNEE && height < HIGHEST_TABLE && 2 * float_min(half.x, half.y) > NARROWEST_TABLE;
}

static void add_box(finder *finder, patch patch, const rectangle *plan) {
    vec2 half = vec2_scale(vec2_sub(plan->high, plan->low), 0.5f);
    if (2 * float_min(half.x, half.y) < NARROWEST || finder->room->box_count >= MOST_BOXES) {
        return;
    }
    float *tops = memory_new((size_t)patch.count, sizeof *tops);
    for (int i = 0; i < patch.count; i++) {
        tops[i] = patch.spots[i].top;
    }
    float top = quantile(tops, (uint32_t)patch.count, 0.4f);
    free(tops);
    float floor = float_min(patch.spots[0].floor, top);
    vec2 middle = in_axes((vec2){plan->along.x, -plan->along.y}, vec2_add(plan->low, half));
    scene_box box = {.center = {middle.x, finder->columns->base + (top + floor) / 2, middle.y},
                     .half = {half.x, (top - floor) / 2, half.y},
                     .yaw = atan2f(-plan->along.y, plan->along.x)};
    text_copy(box.label, sizeof box.label,
              is_table(finder, patch, half, top - floor) ? "TABLE" : "FURNITURE");
    scene_add_box(finder->room, box);
}

static void add_boxes(finder *finder, patch whole) {
    const grid *grid = finder->columns->grid;
    patch parts[MOST_PARTS] = {whole};
    int count = 1;
    for (int i = 0; i < count; i++) {
        patch part = parts[i];
        if (part.count < FEWEST_CELLS) {
            continue;
        }
        rectangle box = smallest_rectangle(grid, part);
        if ((float)part.count >= LEAST_FILL * area_in_cells(grid, box)) {
            add_box(finder, part, &box);
        } else if (count + 2 <= MOST_PARTS) {
            int first = cut_in_two(grid, part, &box);
            parts[count++] = (patch){part.spots, first};
            parts[count++] = (patch){part.spots + first, part.count - first};
        }
    }
}

/* Whether anything upright stands here or next to it, under knee height. */
static bool has_side(const finder *finder, int cell) {
    const column *columns = finder->columns->items;
    uint64_t upright = columns[cell].upright;
    for (int side = 0; side < 4; side++) {
        upright |= columns[cell + finder->columns->grid->steps[side]].upright;
    }
    return upright & slices_between(floor_of(finder, cell) + LOWEST_TOP, floor_of(finder, cell) + KNEE);
}

static spot take_spot(finder *finder, int cell) {
    spot taken = {grid_middle(finder->columns->grid, cell), finder->tops[cell], floor_of(finder, cell),
                  finder->columns->items[cell].level != NO_LEVEL, has_side(finder, cell)};
    finder->tops[cell] = 0;
    return taken;
}

/* `cells` and `spots` have room for every cell. */
static patch take_patch(finder *finder, int seed, float tolerance, int *cells, spot *spots) {
    patch taken = {spots, 1};
    cells[0] = seed;
    spots[0] = take_spot(finder, seed);
    float mean = spots[0].top;
    for (int i = 0; i < taken.count; i++) {
        for (int side = 0; side < 4; side++) {
            int next = cells[i] + finder->columns->grid->steps[side];
            if (finder->tops[next] > 0 && fabsf(finder->tops[next] - mean) <= tolerance) {
                cells[taken.count] = next;
                spots[taken.count] = take_spot(finder, next);
                mean += (spots[taken.count].top - mean) / (float)(taken.count + 1);
                taken.count++;
            }
        }
    }
    return taken;
}

static bool is_flat(const finder *finder, int cell) {
    bool is_flat = true;
    for (int side = 0; side < 4; side++) {
        is_flat &= fabsf(finder->tops[cell + finder->columns->grid->steps[side]] - finder->tops[cell]) < FLAT;
    }
    return is_flat;
}

/* Flat tops go first, or a patch would start on the slope at a table's edge. Plants and heaps are the rest.
 */
void furniture_find(const columns *columns, const int8_t *levels, scene *room) {
    size_t count = (size_t)columns->grid->count;
    finder finder = {columns, levels, memory_new(count, sizeof(float)), room};
    int *cells = memory_new(count, sizeof *cells);
    spot *spots = memory_new(count, sizeof *spots);
    measure_tops(&finder);
    for (int pass = 0; pass < 2; pass++) {
        for (int cell = 0; cell < columns->grid->count; cell++) {
            if (finder.tops[cell] > 0 && (pass == 1 || is_flat(&finder, cell))) {
                add_boxes(&finder, take_patch(&finder, cell, pass == 0 ? SAME_TOP : SAME_HEAP, cells, spots));
            }
        }
    }
    free(finder.tops);
    free(cells);
    free(spots);
}
