/* Built a tile of the plan at a time, so that the dense work area stays small in any scene. Nodes beside a
 * triangle get their exact nearest point on it. A sweep each way along each axis then offers every node its
 * neighbour's nearest point. A brick repeats the nodes on its far faces, so a lookup reads one brick. */
#include "server/planner/field.h"

#include <string.h>

#include "common/base/memory.h"

#define CELL 0.05f
#define SEED_REACH (1.2f * CELL)
#define ROUNDING 0.01f /* of a cell: scaled bounds may reach a little further */
#define UNIT (FIELD_RANGE / UINT8_MAX)

enum {
    BRICK_CELLS = 8,
    ROW = BRICK_CELLS + 1,
    SHEET = ROW * ROW,
    BRICK_SIZE = SHEET * ROW,
    TILE_BRICKS = 12,
    HALO = 7, /* cells in FIELD_RANGE */
};

typedef struct {
    vec3 to_solid;
    float squared;
} node;

typedef struct {
    node *nodes;
    int first[3]; /* in the field's nodes */
    int size[3];
    vec3 origin;
} tile;

static node *node_at(const tile *tile, int x, int y, int z) {
    return &tile->nodes[(z * tile->size[1] + y) * tile->size[0] + x];
}

static void offer(node *node, vec3 to_solid) {
    float squared = vec3_dot(to_solid, to_solid);
    if (squared < node->squared) {
        node->to_solid = to_solid;
        node->squared = squared;
    }
}

/* How far a point is off a triangle's plane, and outside each of its edges: slopes[i] . point + offsets[i].
 */
typedef struct {
    vec3 slopes[4];
    float offsets[4];
} fence;

static fence fence_of(const triangle *triangle, vec3 normal, vec3 origin) {
    fence fence = {.slopes[3] = normal};
    for (int i = 0; i < 3; i++) {
        fence.slopes[i] =
            vec3_unit(vec3_cross(vec3_sub(triangle->corners[(i + 1) % 3], triangle->corners[i]), normal));
    }
    for (int i = 0; i < 4; i++) {
        fence.offsets[i] = vec3_dot(fence.slopes[i], vec3_sub(origin, triangle->corners[i % 3]));
    }
    return fence;
}

static float outside(float value, float low, float high) {
    return value - float_clamp(value, low, high);
}

typedef struct {
    const triangle *triangle;
    vec3 normal;
    bounds box; /* from the tile's origin */
    fence fence;
    int first_x, last_x;
} seeding;

/* The exact nearest point is slow, so two lower bounds on its distance rule most nodes out first. */
static void seed_row(const tile *tile, const seeding *seeding, int y, int z) {
    const fence *fence = &seeding->fence;
    const bounds *box = &seeding->box;
    vec3 place = {0.0f, CELL * (float)y, CELL * (float)z};
    vec2 off_box = {outside(place.y, box->low.y, box->high.y), outside(place.z, box->low.z, box->high.z)};
    float at_start[4];
    for (int i = 0; i < 4; i++) {
        at_start[i] = vec3_dot(fence->slopes[i], place) + fence->offsets[i];
    }
    node *row = node_at(tile, 0, y, z);
    for (int x = seeding->first_x; x <= seeding->last_x; x++) {
        place.x = CELL * (float)x;
        float beyond = 0.0f;
        for (int i = 0; i < 3; i++) {
            beyond = float_max(beyond, at_start[i] + fence->slopes[i].x * place.x);
        }
        float above = at_start[3] + fence->slopes[3].x * place.x;
        float aside = outside(place.x, box->low.x, box->high.x);
        if (float_max(above * above + beyond * beyond, aside * aside + vec2_dot(off_box, off_box)) <
            row[x].squared) {
            vec3 point = vec3_add(tile->origin, place);
            offer(&row[x],
                  vec3_sub(triangle_nearest_point(seeding->triangle, seeding->normal, point), point));
        }
    }
}

static bool seed(const solid *solid, void *context) {
    const tile *tile = context;
    bounds box = triangle_bounds(&solid->triangle);
    box = (bounds){vec3_sub(box.low, tile->origin), vec3_sub(box.high, tile->origin)};
    vec3 low = vec3_highest(vec3_scale(bounds_grown(box, SEED_REACH).low, 1 / CELL), (vec3){0});
    vec3 high = vec3_scale(bounds_grown(box, SEED_REACH).high, 1 / CELL);
    vec3 normal = triangle_normal(&solid->triangle);
    seeding seeding = {&solid->triangle,
                       normal,
                       box,
                       fence_of(&solid->triangle, normal, tile->origin),
                       (int)ceilf(low.x),
                       int_min((int)high.x, tile->size[0] - 1)};
    for (int z = (int)ceilf(low.z); z <= int_min((int)high.z, tile->size[2] - 1); z++) {
        for (int y = (int)ceilf(low.y); y <= int_min((int)high.y, tile->size[1] - 1); y++) {
            seed_row(tile, &seeding, y, z);
        }
    }
    return false;
}

/* The nodes lie in blocks of `length` layers, each layer `stride` nodes long and `step` beyond the last. */
static void sweep(node *nodes, int count, int stride, int length, vec3 step) {
    int block_size = stride * length;
    for (node *block = nodes; block < nodes + count; block += block_size) {
        for (int i = stride; i < block_size; i++) {
            if (block[i - stride].squared < FIELD_RANGE * FIELD_RANGE) {
                offer(&block[i], vec3_sub(block[i - stride].to_solid, step));
            }
        }
        for (int i = block_size - 1; i >= stride; i--) {
            if (block[i].squared < FIELD_RANGE * FIELD_RANGE) {
                offer(&block[i - stride], vec3_add(block[i].to_solid, step));
            }
        }
    }
}

static void measure(tile *tile, const solids *solids) {
    const int *size = tile->size;
    for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
        tile->nodes[i].squared = FIELD_RANGE * FIELD_RANGE;
    }
    vec3 extent = {(float)size[0], (float)size[1], (float)size[2]};
    solids_find(solids, (bounds){tile->origin, vec3_add_scaled(tile->origin, CELL, extent)}, seed, tile);
    int sheet = size[0] * size[1]; /* of nodes, which fits in the cache as a tile does not */
    for (int z = 0; z < size[2]; z++) {
        sweep(node_at(tile, 0, 0, z), sheet, 1, size[0], (vec3){CELL, 0.0f, 0.0f});
        sweep(node_at(tile, 0, 0, z), sheet, size[0], size[1], (vec3){0.0f, CELL, 0.0f});
    }
    sweep(tile->nodes, sheet * size[2], sheet, size[2], (vec3){0.0f, 0.0f, CELL});
}

static uint32_t add_brick(field *field, const uint8_t *samples) {
    field->samples = memory_grow(field->samples, field->brick_count, BRICK_SIZE);
    memcpy(&field->samples[(size_t)field->brick_count * BRICK_SIZE], samples, BRICK_SIZE);
    return field->brick_count++;
}

static void store_brick(field *field, const tile *tile, int x, int y, int z) {
    uint8_t samples[BRICK_SIZE];
    for (int row = 0; row < SHEET; row++) {
        const node *nodes = node_at(tile, x * BRICK_CELLS - tile->first[0], y * BRICK_CELLS + row % ROW,
                                    z * BRICK_CELLS - tile->first[2] + row / ROW);
        for (int i = 0; i < ROW; i++) {
            bool is_far = nodes[i].squared >= FIELD_RANGE * FIELD_RANGE;
            samples[row * ROW + i] =
                is_far ? UINT8_MAX : (uint8_t)lrintf(sqrtf(nodes[i].squared) * (1 / UNIT));
        }
    }
    if (memcmp(samples, field->samples, BRICK_SIZE) != 0) {
        field->table[(z * field->bricks[1] + y) * field->bricks[0] + x] = add_brick(field, samples);
    }
}

static void build_tile(field *field, const solids *solids, node *nodes, const int first_brick[3]) {
    tile tile = {.nodes = nodes};
    int end_brick[3];
    for (int axis = 0; axis < 3; axis++) {
        end_brick[axis] =
            axis == 1 ? field->bricks[1] : int_min(first_brick[axis] + TILE_BRICKS, field->bricks[axis]);
        tile.first[axis] = int_max(first_brick[axis] * BRICK_CELLS - HALO, 0);
        int last = int_min(end_brick[axis] * BRICK_CELLS + HALO, field->bricks[axis] * BRICK_CELLS);
        tile.size[axis] = last - tile.first[axis] + 1;
    }
    tile.origin =
        vec3_add_scaled(field->bounds.low, CELL, (vec3){(float)tile.first[0], 0, (float)tile.first[2]});
    measure(&tile, solids);
    for (int z = first_brick[2]; z < end_brick[2]; z++) {
        for (int y = 0; y < end_brick[1]; y++) {
            for (int x = first_brick[0]; x < end_brick[0]; x++) {
                store_brick(field, &tile, x, y, z);
            }
        }
    }
}

field field_build(const solids *solids) {
    vec3 size = vec3_scale(vec3_sub(solids->bounds.high, solids->bounds.low), 1 / CELL);
    size = vec3_add(size, (vec3){ROUNDING, ROUNDING, ROUNDING});
    field field = {
        .bounds = solids->bounds,
        .cells_per_metre = 1 / CELL,
        .metres_per_step = UNIT,
        .bricks = {(int)size.x / BRICK_CELLS + 1, (int)size.y / BRICK_CELLS + 1,
                   (int)size.z / BRICK_CELLS + 1},
    };
    field.table = memory_new((size_t)field.bricks[0] * (size_t)field.bricks[1] * (size_t)field.bricks[2],
                             sizeof *field.table);
    uint8_t far[BRICK_SIZE];
    memset(far, UINT8_MAX, sizeof far);
    add_brick(&field, far);

    size_t side = TILE_BRICKS * BRICK_CELLS + 2 * HALO + 1;
    node *nodes = memory_new(side * side * ((size_t)field.bricks[1] * BRICK_CELLS + 1), sizeof *nodes);
    for (int z = 0; z < field.bricks[2]; z += TILE_BRICKS) {
        for (int x = 0; x < field.bricks[0]; x += TILE_BRICKS) {
            build_tile(&field, solids, nodes, (int[]){x, 0, z});
        }
    }
    free(nodes);
    return field;
}

void field_free(field *field) {
    free(field->table);
    free(field->samples);
    memset(field, 0, sizeof *field);
}

field field_scaled(const field *original, float factor) {
    field scaled = *original;
    scaled.bounds = (bounds){vec3_scale(scaled.bounds.low, factor), vec3_scale(scaled.bounds.high, factor)};
    scaled.cells_per_metre /= factor;
    scaled.metres_per_step *= factor;
    return scaled;
}

float field_range(const field *field) {
    return field->metres_per_step * UINT8_MAX;
}

/* The lowest corner of the cell that holds a point, and how far across the cell it lies; NULL outside. */
static inline const uint8_t *find_cell(const field *field, vec3 point, vec3 *share) {
    if (!bounds_overlap(field->bounds, (bounds){point, point})) {
        return NULL;
    }
    vec3 offset = vec3_scale(vec3_sub(point, field->bounds.low), field->cells_per_metre);
    unsigned x = (unsigned)(int)offset.x;
    unsigned y = (unsigned)(int)offset.y;
    unsigned z = (unsigned)(int)offset.z;
    *share = vec3_sub(offset, (vec3){(float)x, (float)y, (float)z});
    size_t brick = field->table[(z / BRICK_CELLS * (unsigned)field->bricks[1] + y / BRICK_CELLS) *
                                    (unsigned)field->bricks[0] +
                                x / BRICK_CELLS];
    return &field->samples[brick * BRICK_SIZE + z % BRICK_CELLS * SHEET + y % BRICK_CELLS * ROW +
                           x % BRICK_CELLS];
}

/* Blends four samples: a face of a cell, with sides `first` and `second` apart in the brick. */
static inline float blend_face(const uint8_t *corner, int first, float s, int second, float t) {
    return float_lerp(float_lerp(corner[0], corner[first], s),
                      float_lerp(corner[second], corner[second + first], s), t);
}

float field_distance(const field *field, vec3 point) {
    vec3 share;
    const uint8_t *cell = find_cell(field, point, &share);
    if (!cell) {
        return 0.0f;
    }
    float units = float_lerp(blend_face(cell, 1, share.x, ROW, share.y),
                             blend_face(cell + SHEET, 1, share.x, ROW, share.y), share.z);
    return float_min(units * field->metres_per_step, field->bounds.high.y - point.y);
}

float field_slope(const field *field, vec3 point, vec3 *gradient) {
    vec3 share;
    const uint8_t *cell = find_cell(field, point, &share);
    if (!cell) {
        *gradient = vec3_unit(vec3_sub(vec3_lerp(field->bounds.low, field->bounds.high, 0.5f), point));
        return 0.0f;
    }
    float near = blend_face(cell, 1, share.x, ROW, share.y);
    float far = blend_face(cell + SHEET, 1, share.x, ROW, share.y);
    float distance = float_lerp(near, far, share.z) * field->metres_per_step;
    if (field->bounds.high.y - point.y < distance) {
        *gradient = (vec3){0.0f, -1.0f, 0.0f};
        return field->bounds.high.y - point.y;
    }
    vec3 rise = {
        blend_face(cell + 1, ROW, share.y, SHEET, share.z) - blend_face(cell, ROW, share.y, SHEET, share.z),
        blend_face(cell + ROW, 1, share.x, SHEET, share.z) - blend_face(cell, 1, share.x, SHEET, share.z),
        far - near,
    };
    *gradient = vec3_scale(rise, UNIT / CELL);
    return distance;
}
