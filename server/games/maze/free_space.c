#include "server/games/maze/free_space.h"

#include "common/base/memory.h"
#include "common/math/trig.h"

#define FINEST_PIXEL 0.01f
#define HEADROOM_ON_FLOOR 1.0f /* a maze under a table could not be seen */
#define HEADROOM_ON_TABLE 0.35f
#define MOST_ASPECT 2.0f

typedef struct {
    int left, top, right, bottom; /* inclusive; empty if they cross */
} pixel_range;

maze_area area_of_box(const scene_box *box) {
    maze_area top = {vec3_add_scaled(box->center, box->half.y, VEC3_UP), trig_direction(-box->yaw),
                     (vec2){2 * box->half.x, 2 * box->half.z}};
    top.corner = maze_area_point(&top, vec2_scale(top.size, -0.5f));
    return top;
}

bool area_covers(const maze_area *area, vec3 point, float margin) {
    vec2 at = maze_area_offset(area, point);
    return at.x >= -margin && at.y >= -margin && at.x <= area->size.x + margin &&
           at.y <= area->size.y + margin;
}

/* From -1 to `count`, which are off the picture. */
static int pixel_at(const free_space *space, float metres, int count) {
    return (int)floorf(float_clamp(metres / space->pixels.def.cell, -1.0f, (float)count));
}

static pixel_range pixels_between(const free_space *space, vec2 low, vec2 high) {
    return (pixel_range){
        int_max(pixel_at(space, low.x, space->pixels.def.columns), 0),
        int_max(pixel_at(space, low.y, space->pixels.def.rows), 0),
        int_min(pixel_at(space, high.x, space->pixels.def.columns), space->pixels.def.columns - 1),
        int_min(pixel_at(space, high.y, space->pixels.def.rows), space->pixels.def.rows - 1)};
}

/* Returns whether there is any floor. */
static bool mark_floors(raster *pixels, const scene *scene) {
    bool has_floor = false;
    for (int i = 0; i < raster_cell_count(pixels); i++) {
        float y = 0.0f;
        pixels->is_free[i] = scene_floor_at(scene, raster_cell_middle(pixels, i), &y) &&
                             fabsf(y - pixels->def.origin.y) <= MAZE_SAME_LEVEL;
        has_floor |= pixels->is_free[i];
    }
    return has_floor;
}

static void mark_box_top(free_space *space, const scene_box *box) {
    maze_area top = area_of_box(box);
    float reach = vec2_length(top.size) / 2;
    vec2 at = maze_area_offset(&space->area, box->center);
    pixel_range range =
        pixels_between(space, (vec2){at.x - reach, at.y - reach}, (vec2){at.x + reach, at.y + reach});
    for (int row = range.top; row <= range.bottom; row++) {
        for (int column = range.left; column <= range.right; column++) {
            int pixel = row * space->pixels.def.columns + column;
            vec2 middle = raster_cell_middle(&space->pixels, pixel);
            space->pixels.is_free[pixel] |= area_covers(&top, (vec3){middle.x, 0.0f, middle.y}, 0.0f);
        }
    }
}

static raster raster_over(const maze_area *area) {
    float pixel = float_max(float_max(area->size.x, area->size.y) / RASTER_MAX_SIDE, FINEST_PIXEL);
    return raster_create((raster_def){.origin = area->corner,
                                      .along = area->east,
                                      .cell = pixel,
                                      .columns = int_max((int)ceilf(area->size.x / pixel), 1),
                                      .rows = int_max((int)ceilf(area->size.y / pixel), 1)});
}

bool free_space_find(free_space *space, const scene *scene, const maze_area *area, layout_refusal *refusal) {
    *space = (free_space){*area, raster_over(area)};
    bool has_floor = mark_floors(&space->pixels, scene);
    for (uint32_t i = 0; i < scene->box_count; i++) {
        const scene_box *box = &scene->boxes[i];
        if (fabsf(box->center.y + box->half.y - area->corner.y) <= MAZE_SAME_LEVEL) {
            mark_box_top(space, box);
        }
    }
    const obstacle_def obstacles = {.headroom = has_floor ? HEADROOM_ON_FLOOR : HEADROOM_ON_TABLE,
                                    .lowest_box = MAZE_SAME_LEVEL,
                                    .coverage = COVER_MIDDLES};
    if (raster_block_obstacles(&space->pixels, scene, obstacles)) {
        return true;
    }
    *refusal = (layout_refusal){.kind = REFUSAL_OTHER, .marker = NO_MARKER};
    return refuse(&refusal->why,
                  "the scan's mesh has too much surface here to fit a maze to; scan the room again");
}

void free_space_release(free_space *space) {
    raster_free(&space->pixels);
}

bool free_space_holds(const free_space *space, vec2 low, vec2 high) {
    pixel_range range = pixels_between(space, low, high);
    for (int row = range.top; row <= range.bottom; row++) {
        for (int column = range.left; column <= range.right; column++) {
            if (!space->pixels.is_free[row * space->pixels.def.columns + column]) {
                return false;
            }
        }
    }
    return true;
}

/* Cut down about its middle to the proportions allowed, if that is then larger than the best so far. */
static void consider(const free_space *space, pixel_range range, float longest, maze_area *best) {
    vec2 whole = {(float)(range.right - range.left + 1), (float)(range.bottom - range.top + 1)};
    whole = vec2_scale(whole, space->pixels.def.cell);
    float limit = float_min(longest, MOST_ASPECT * float_min(whole.x, whole.y));
    vec2 size = {float_min(whole.x, limit), float_min(whole.y, limit)};
    if (size.x * size.y > best->size.x * best->size.y) {
        vec2 low = vec2_scale((vec2){(float)range.left, (float)range.top}, space->pixels.def.cell);
        best->corner = maze_area_point(&space->area, vec2_add_scaled(low, 0.5f, vec2_sub(whole, size)));
        best->size = size;
    }
}

/* For each row, the free pixels above it make a histogram. A stack of its rising bars gives every rectangle
 * that could be no wider, in one pass. */
maze_area free_space_largest_area(const free_space *space, float longest) {
    maze_area best = {.corner = space->area.corner, .east = space->area.east};
    int *heights = memory_new((size_t)space->pixels.def.columns + 1, sizeof *heights);
    int *rising = memory_new((size_t)space->pixels.def.columns + 1, sizeof *rising);
    for (int row = 0; row < space->pixels.def.rows; row++) {
        int count = 0;
        for (int column = 0; column <= space->pixels.def.columns; column++) {
            bool is_free = column < space->pixels.def.columns &&
                           space->pixels.is_free[row * space->pixels.def.columns + column];
            heights[column] = is_free ? heights[column] + 1 : 0;
            while (count > 0 && heights[rising[count - 1]] >= heights[column]) {
                int height = heights[rising[--count]];
                int left = count > 0 ? rising[count - 1] + 1 : 0;
                consider(space, (pixel_range){left, row - height + 1, column - 1, row}, longest, &best);
            }
            rising[count++] = column;
        }
    }
    free(heights);
    free(rising);
    return best;
}
