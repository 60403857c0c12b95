/* Built a tile of the plan at a time, so that the dense work area stays small in any scene. Nodes beside a
 * triangle get their exact nearest point on it. A sweep each way along each axis then offers every node its
 * neighbour's nearest point. A brick repeats the nodes on its far faces, so a lookup reads one brick. */
#include "server/planner/field.h"

#include <string.h>

#include "common/base/memory.h"

#define CELL 0.05f
#define SEED_REACH (1.2f * CELL)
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

static bool seed(const solid *solid, void *context) {
    const tile *tile = context;
    bounds box = bounds_grown(triangle_bounds(&solid->triangle), SEED_REACH);
    vec3 low = vec3_highest(vec3_scale(vec3_sub(box.low, tile->origin), 1 / CELL), (vec3){0});
    vec3 high = vec3_scale(vec3_sub(box.high, tile->origin), 1 / CELL);
    vec3 normal = triangle_normal(&solid->triangle);
    for (int z = (int)ceilf(low.z); z <= int_min((int)high.z, tile->size[2] - 1); z++) {
        for (int y = (int)ceilf(low.y); y <= int_min((int)high.y, tile->size[1] - 1); y++) {
            for (int x = (int)ceilf(low.x); x <= int_min((int)high.x, tile->size[0] - 1); x++) {
                vec3 point = vec3_add_scaled(tile->origin, CELL, (vec3){(float)x, (float)y, (float)z});
                vec3 to_box =
                    vec3_sub(point, vec3_lowest(vec3_highest(point, bounds_grown(box, -SEED_REACH).low),
                                                bounds_grown(box, -SEED_REACH).high));
                float to_plane = vec3_dot(vec3_sub(point, solid->triangle.corners[0]), normal);
                node *node = node_at(tile, x, y, z);
                if (float_max(to_plane * to_plane, vec3_dot(to_box, to_box)) < node->squared) {
                    offer(node, vec3_sub(triangle_nearest_point(&solid->triangle, normal, point), point));
                }
            }
        }
    }
    return false;
}

/* The nodes lie in blocks of `length` layers, each layer `stride` nodes long and `step` beyond the last. */
static void sweep(const tile *tile, int stride, int length, vec3 step) {
    int count = tile->size[0] * tile->size[1] * tile->size[2];
    int block_size = stride * length;
    for (node *block = tile->nodes; block < tile->nodes + count; block += block_size) {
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
    sweep(tile, 1, size[0], (vec3){CELL, 0.0f, 0.0f});
    sweep(tile, size[0], size[1], (vec3){0.0f, CELL, 0.0f});
    sweep(tile, size[0] * size[1], size[2], (vec3){0.0f, 0.0f, CELL});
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
            samples[row * ROW + i] = (uint8_t)lrintf(sqrtf(nodes[i].squared) * (1 / UNIT));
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
    field field = {
        .bounds = solids->bounds,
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

/* The lowest corner of the cell that holds a point, and how far across the cell it lies; NULL outside. */
static inline const uint8_t *find_cell(const field *field, vec3 point, vec3 *share) {
    if (!bounds_overlap(field->bounds, (bounds){point, point})) {
        return NULL;
    }
    vec3 offset = vec3_scale(vec3_sub(point, field->bounds.low), 1 / CELL);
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
    return float_min(units * UNIT, field->bounds.high.y - point.y);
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
    float distance = float_lerp(near, far, share.z) * UNIT;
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
