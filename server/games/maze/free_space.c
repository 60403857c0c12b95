#include "server/games/maze/free_space.h"

#include "common/base/memory.h"
#include "common/math/trig.h"

#define FINEST_PIXEL 0.01f
#define HEADROOM_ON_FLOOR 1.0f /* a maze under a table could not be seen */
#define HEADROOM_ON_TABLE 0.35f
#define MOST_ASPECT 2.0f

enum { MOST_PIXELS_A_SIDE = 256, MOST_SAMPLES_A_LINE = 2 * MOST_PIXELS_A_SIDE, MOST_SAMPLES = 100000000 };

/* The heights at which something is in the way. */
typedef struct {
    float low, high;
} band;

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

static vec3 middle_of(const plot *plot, int column, int row) {
    return maze_area_point(&plot->area,
                           vec2_scale((vec2){(float)column + 0.5f, (float)row + 0.5f}, plot->pixel));
}

/* From -1 to `count`, which are off the picture. */
static int pixel_at(const plot *plot, float metres, int count) {
    return (int)floorf(float_clamp(metres / plot->pixel, -1.0f, (float)count));
}

static pixel_range pixels_between(const plot *plot, vec2 low, vec2 high) {
    return (pixel_range){int_max(pixel_at(plot, low.x, plot->columns), 0),
                         int_max(pixel_at(plot, low.y, plot->rows), 0),
                         int_min(pixel_at(plot, high.x, plot->columns), plot->columns - 1),
                         int_min(pixel_at(plot, high.y, plot->rows), plot->rows - 1)};
}

static pixel_range pixels_around(const plot *plot, vec3 point, float reach) {
    vec2 at = maze_area_offset(&plot->area, point);
    return pixels_between(plot, (vec2){at.x - reach, at.y - reach}, (vec2){at.x + reach, at.y + reach});
}

/* Returns whether there is any floor. */
static bool lay_floors(plot *plot, const scene *scene) {
    bool has_floor = false;
    for (int i = 0; i < plot->columns * plot->rows; i++) {
        float y = 0.0f;
        plot->is_free[i] =
            scene_floor_at(scene, vec3_on_plan(middle_of(plot, i % plot->columns, i / plot->columns)), &y) &&
            fabsf(y - plot->area.corner.y) <= PLOT_LEVEL;
        has_floor |= plot->is_free[i];
    }
    return has_floor;
}

/* What blocks is grown, so that something thinner than a pixel cannot slip between two. */
static void paint_box(plot *plot, const scene_box *box, bool is_free) {
    maze_area top = area_of_box(box);
    float margin = is_free ? 0.0f : 0.71f * plot->pixel;
    pixel_range range = pixels_around(plot, box->center, vec2_length(top.size) / 2 + margin);
    for (int row = range.top; row <= range.bottom; row++) {
        for (int column = range.left; column <= range.right; column++) {
            if (area_covers(&top, middle_of(plot, column, row), margin)) {
                plot->is_free[row * plot->columns + column] = is_free;
            }
        }
    }
}

static void paint_boxes(plot *plot, const scene *scene, band band) {
    float y = plot->area.corner.y;
    for (uint32_t i = 0; i < scene->box_count; i++) {
        const scene_box *box = &scene->boxes[i];
        if (fabsf(box->center.y + box->half.y - y) <= PLOT_LEVEL) {
            paint_box(plot, box, true);
        }
    }
    for (uint32_t i = 0; i < scene->box_count; i++) {
        const scene_box *box = &scene->boxes[i];
        if (box->center.y + box->half.y > y + PLOT_LEVEL && box->center.y - box->half.y < band.high) {
            paint_box(plot, box, false);
        }
    }
}

static void block_walls(plot *plot, const scene *scene, band band) {
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        const scene_wall *wall = &scene->walls[i];
        vec2 along = vec2_sub(wall->b, wall->a);
        vec2 middle = vec2_add_scaled(wall->a, 0.5f, along);
        const scene_box flat = {.center = {middle.x, 0.0f, middle.y},
                                .half = {.x = vec2_length(along) / 2},
                                .yaw = -trig_atan2(along.y, along.x)};
        if (wall->y1 > band.low && wall->y0 < band.high) {
            paint_box(plot, &flat, false);
        }
    }
}

static void block_keep_outs(plot *plot, const scene *scene) {
    for (uint32_t zone = 0; zone < scene->keep_out_count; zone++) {
        for (int i = 0; i < plot->columns * plot->rows; i++) {
            vec2 point = vec3_on_plan(middle_of(plot, i % plot->columns, i / plot->columns));
            plot->is_free[i] = plot->is_free[i] && !ring_contains(&scene->keep_outs[zone].outline, point);
        }
    }
}

static int samples_between(const plot *plot, vec3 from, vec3 to) {
    return 1 + (int)float_min(vec3_distance(from, to) / plot->pixel, MOST_SAMPLES_A_LINE);
}

static void block_line(plot *plot, vec3 from, vec3 to, band band) {
    int samples = samples_between(plot, from, to);
    plot->samples_left -= samples + 1;
    for (int i = 0; i <= samples; i++) {
        vec3 point = vec3_lerp(from, to, (float)i / (float)samples);
        pixel_range at = pixels_around(plot, point, 0.0f);
        if (point.y > band.low && point.y < band.high && at.left == at.right && at.top == at.bottom) {
            plot->is_free[at.top * plot->columns + at.left] = false;
        }
    }
}

/* Line by line, from one corner to the side opposite. */
static void block_triangle(plot *plot, vec3 a, vec3 b, vec3 c, band band) {
    float reach = float_max(vec3_distance(a, b), vec3_distance(a, c));
    if (float_max(a.y, float_max(b.y, c.y)) <= band.low || float_min(a.y, float_min(b.y, c.y)) >= band.high ||
        !area_covers(&plot->area, a, reach)) {
        return;
    }
    int lines = int_max(samples_between(plot, a, b), samples_between(plot, a, c));
    for (int i = 0; i <= lines; i++) {
        float share = (float)i / (float)lines;
        block_line(plot, vec3_lerp(a, b, share), vec3_lerp(a, c, share), band);
    }
}

static void block_mesh(plot *plot, const scene_mesh *mesh, band band) {
    for (size_t i = 0; i < mesh->triangle_count && plot->samples_left > 0; i++) {
        const uint32_t *corners = &mesh->indices[3 * i];
        block_triangle(plot, mesh->vertices[corners[0]], mesh->vertices[corners[1]],
                       mesh->vertices[corners[2]], band);
    }
}

bool plot_survey(plot *plot, const scene *scene, const maze_area *area, layout_refusal *refusal) {
    plot->area = *area;
    plot->pixel = float_max(float_max(area->size.x, area->size.y) / MOST_PIXELS_A_SIDE, FINEST_PIXEL);
    plot->columns = int_max((int)ceilf(area->size.x / plot->pixel), 1);
    plot->rows = int_max((int)ceilf(area->size.y / plot->pixel), 1);
    plot->is_free = memory_new((size_t)plot->columns * (size_t)plot->rows, sizeof *plot->is_free);
    plot->samples_left = MOST_SAMPLES;
    float headroom = lay_floors(plot, scene) ? HEADROOM_ON_FLOOR : HEADROOM_ON_TABLE;
    band band = {area->corner.y + PLOT_MESH_NOISE, area->corner.y + headroom};
    paint_boxes(plot, scene, band);
    block_walls(plot, scene, band);
    block_keep_outs(plot, scene);
    block_mesh(plot, &scene->mesh, band);
    if (plot->samples_left > 0) {
        return true;
    }
    *refusal = (layout_refusal){.kind = REFUSAL_OTHER, .marker = NO_MARKER};
    return refuse(&refusal->why,
                  "the scan's mesh has too much surface here to fit a maze to; scan the room again");
}

void plot_free(plot *plot) {
    free(plot->is_free);
    plot->is_free = NULL;
}

bool plot_is_free(const plot *plot, vec2 low, vec2 high) {
    pixel_range range = pixels_between(plot, low, high);
    for (int row = range.top; row <= range.bottom; row++) {
        for (int column = range.left; column <= range.right; column++) {
            if (!plot->is_free[row * plot->columns + column]) {
                return false;
            }
        }
    }
    return true;
}

/* Cut down about its middle to the proportions allowed, if that is then larger than the best so far. */
static void consider(const plot *plot, pixel_range range, float longest, maze_area *best) {
    vec2 whole = {(float)(range.right - range.left + 1), (float)(range.bottom - range.top + 1)};
    whole = vec2_scale(whole, plot->pixel);
    float limit = float_min(longest, MOST_ASPECT * float_min(whole.x, whole.y));
    vec2 size = {float_min(whole.x, limit), float_min(whole.y, limit)};
    if (size.x * size.y > best->size.x * best->size.y) {
        vec2 low = vec2_scale((vec2){(float)range.left, (float)range.top}, plot->pixel);
        best->corner = maze_area_point(&plot->area, vec2_add_scaled(low, 0.5f, vec2_sub(whole, size)));
        best->size = size;
    }
}

/* For each row, the free pixels above it make a histogram. A stack of its rising bars gives every rectangle
 * that could be no wider, in one pass. */
maze_area plot_largest_area(const plot *plot, float longest) {
    maze_area best = {.corner = plot->area.corner, .east = plot->area.east};
    int *heights = memory_new((size_t)plot->columns + 1, sizeof *heights);
    int *rising = memory_new((size_t)plot->columns + 1, sizeof *rising);
    for (int row = 0; row < plot->rows; row++) {
        int count = 0;
        for (int column = 0; column <= plot->columns; column++) {
            bool is_free = column < plot->columns && plot->is_free[row * plot->columns + column];
            heights[column] = is_free ? heights[column] + 1 : 0;
            while (count > 0 && heights[rising[count - 1]] >= heights[column]) {
                int height = heights[rising[--count]];
                int left = count > 0 ? rising[count - 1] + 1 : 0;
                consider(plot, (pixel_range){left, row - height + 1, column - 1, row}, longest, &best);
            }
            rising[count++] = column;
        }
    }
    free(heights);
    free(rising);
    return best;
}
