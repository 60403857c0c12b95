/* Built a block of the plan at a time, so that the dense work area stays small in any scene. A brick repeats
 * the nodes on its far faces, so a lookup reads one brick. */
#include "server/games/race/scene/distance_field.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/games/race/scene/field_block.h"

#define CELL FIELD_CELL
#define ROUNDING 0.01f /* of a cell: scaled bounds may reach a little further */
#define UNIT (FIELD_RANGE / UINT8_MAX)

enum {
    BRICK_CELLS = 8,
    ROW = BRICK_CELLS + 1,
    SHEET = ROW * ROW,
    BRICK_SIZE = SHEET * ROW,
    BLOCK_BRICKS = 20,
    HALO = RANGE_CELLS,
    SQUARES = RANGE_STEPS * RANGE_STEPS + 1,
};

typedef struct {
    const solids *solids;
    field_block block;
    uint8_t *samples_of_squares; /* for each value that a block's node can have */
} field_builder;

static uint32_t add_brick(distance_field *field, const uint8_t *samples) {
    field->samples = memory_grow(field->samples, field->brick_count, BRICK_SIZE);
    memcpy(&field->samples[(size_t)field->brick_count * BRICK_SIZE], samples, BRICK_SIZE);
    return field->brick_count++;
}

/* `corner` is the brick's lowest node in the block. */
static void store_brick(distance_field *field, const field_builder *builder, const int brick[3],
                        const int corner[3]) {
    const field_block *block = &builder->block;
    uint8_t samples[BRICK_SIZE];
    for (int row = 0; row < SHEET; row++) {
        const uint16_t *squared =
            &block->squared[field_block_node(block, corner[0], corner[1] + row % ROW, corner[2] + row / ROW)];
        for (int i = 0; i < ROW; i++) {
            samples[row * ROW + i] = builder->samples_of_squares[squared[i]];
        }
    }
    if (memcmp(samples, field->samples, BRICK_SIZE) != 0) {
        field->table[(brick[2] * field->bricks[1] + brick[1]) * field->bricks[0] + brick[0]] =
            add_brick(field, samples);
    }
}

static void build_block(distance_field *field, field_builder *builder, const int first_brick[3]) {
    field_block *block = &builder->block;
    int end_brick[3];
    int first[3]; /* of the field's nodes */
    for (int axis = 0; axis < 3; axis++) {
        end_brick[axis] =
            axis == 1 ? field->bricks[1] : int_min(first_brick[axis] + BLOCK_BRICKS, field->bricks[axis]);
        first[axis] = int_max(first_brick[axis] * BRICK_CELLS - HALO, 0);
        int last = int_min(end_brick[axis] * BRICK_CELLS + HALO, field->bricks[axis] * BRICK_CELLS);
        block->size[axis] = last - first[axis] + 1;
    }
    block->origin = vec3_add_scaled(field->bounds.low, CELL, (vec3){(float)first[0], 0, (float)first[2]});
    field_block_measure(block, builder->solids);
    for (int z = first_brick[2]; z < end_brick[2]; z++) {
        for (int y = 0; y < end_brick[1]; y++) {
            for (int x = first_brick[0]; x < end_brick[0]; x++) {
                store_brick(field, builder, (int[]){x, y, z},
                            (int[]){x * BRICK_CELLS - first[0], y * BRICK_CELLS, z * BRICK_CELLS - first[2]});
            }
        }
    }
}

static field_builder builder_create(const distance_field *field, const solids *solids) {
    const int side = BLOCK_BRICKS * BRICK_CELLS + 2 * HALO + 1;
    const int most_size[] = {int_min(side, field->bricks[0] * BRICK_CELLS + 1),
                             field->bricks[1] * BRICK_CELLS + 1,
                             int_min(side, field->bricks[2] * BRICK_CELLS + 1)};
    field_builder builder = {solids, field_block_create(most_size), memory_new(SQUARES, 1)};
    for (int square = 0; square < SQUARES; square++) {
        builder.samples_of_squares[square] = (uint8_t)(sqrtf((float)square) * UINT8_MAX / RANGE_STEPS + 0.5f);
    }
    return builder;
}

distance_field field_build(const solids *solids) {
    vec3 size = vec3_scale(vec3_sub(solids->bounds.high, solids->bounds.low), 1 / CELL);
    size = vec3_add(size, (vec3){ROUNDING, ROUNDING, ROUNDING});
    distance_field field = {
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

    field_builder builder = builder_create(&field, solids);
    for (int z = 0; z < field.bricks[2]; z += BLOCK_BRICKS) {
        for (int x = 0; x < field.bricks[0]; x += BLOCK_BRICKS) {
            build_block(&field, &builder, (int[]){x, 0, z});
        }
    }
    field_block_free(&builder.block);
    free(builder.samples_of_squares);
    return field;
}

void field_free(distance_field *field) {
    free(field->table);
    free(field->samples);
    memset(field, 0, sizeof *field);
}

distance_field field_scaled(const distance_field *original, float factor) {
    distance_field result = *original;
    result.bounds = (bounds){vec3_scale(result.bounds.low, factor), vec3_scale(result.bounds.high, factor)};
    result.cells_per_metre /= factor;
    result.metres_per_step *= factor;
    return result;
}

float field_range(const distance_field *field) {
    return field->metres_per_step * UINT8_MAX;
}

posts posts_of(const driver_spots *spots, float radius, float factor) {
    posts made = {.count = spots->count, .radius = radius * factor};
    for (uint32_t i = 0; i < MAX_DRIVER_SPOTS && spots->count > 0; i++) {
        made.x[i] = spots->places[i % spots->count].x * factor;
        made.z[i] = spots->places[i % spots->count].z * factor;
    }
    return made;
}

static inline const uint8_t *cell_at(const distance_field *field, unsigned x, unsigned y, unsigned z) {
    size_t brick = field->table[(z / BRICK_CELLS * (unsigned)field->bricks[1] + y / BRICK_CELLS) *
                                    (unsigned)field->bricks[0] +
                                x / BRICK_CELLS];
    return &field->samples[brick * BRICK_SIZE + z % BRICK_CELLS * SHEET + y % BRICK_CELLS * ROW +
                           x % BRICK_CELLS];
}

/* The lowest corner of the cell that holds a point, and how far across the cell it lies; NULL outside. */
static inline const uint8_t *find_cell(const distance_field *field, vec3 point, vec3 *share) {
    if (!bounds_overlap(field->bounds, (bounds){point, point})) {
        return NULL;
    }
    vec3 offset = vec3_scale(vec3_sub(point, field->bounds.low), field->cells_per_metre);
    unsigned x = (unsigned)(int)offset.x;
    unsigned y = (unsigned)(int)offset.y;
    unsigned z = (unsigned)(int)offset.z;
    *share = vec3_sub(offset, (vec3){(float)x, (float)y, (float)z});
    return cell_at(field, x, y, z);
}

/* Blends four samples: a face of a cell, with sides `first` and `second` apart in the brick. */
static inline float blend_face(const uint8_t *corner, int first, float s, int second, float t) {
    return float_lerp(float_lerp(corner[0], corner[first], s),
                      float_lerp(corner[second], corner[second + first], s), t);
}

/* From the axis of the nearest post. There must be one. */
static vec2 way_from_post(const posts *posts, vec3 point) {
    vec2 nearest = vec2_sub(vec3_on_plan(point), posts_place(posts, 0));
    for (uint32_t i = 1; i < posts->count; i++) {
        vec2 way = vec2_sub(vec3_on_plan(point), posts_place(posts, i));
        nearest = vec2_dot(way, way) < vec2_dot(nearest, nearest) ? way : nearest;
    }
    return nearest;
}

static inline quad squares_to_posts(const posts *posts, int first, vec3 point) {
    quad x = quad_load(&posts->x[first]) - point.x;
    quad z = quad_load(&posts->z[first]) - point.z;
    return x * x + z * z;
}

static inline float post_distance(const posts *posts, vec3 point) {
    if (posts->count == 0) {
        return INFINITY;
    }
    quad squares = quad_min(squares_to_posts(posts, 0, point), squares_to_posts(posts, QUAD, point));
    float least = float_min(float_min(squares[0], squares[1]), float_min(squares[2], squares[3]));
    return float_max(sqrtf(least) - posts->radius, 0.0f);
}

static inline int32_t pair_at(const uint8_t *samples) {
    return samples[0] | samples[1] << 8;
}

static inline quad blend_pairs(quad_mask pairs, quad share) {
    return quad_lerp(quad_from(pairs & UINT8_MAX), quad_from(pairs >> 8), share);
}

/* The cell's four edges along x are blended at once. */
static inline float blend_cell(const uint8_t *cell, vec3 share) {
    quad_mask pairs = {pair_at(cell), pair_at(cell + ROW), pair_at(cell + SHEET),
                       pair_at(cell + SHEET + ROW)};
    quad edges = blend_pairs(pairs, quad_of(share.x));
    return float_lerp(float_lerp(edges[0], edges[1], share.y), float_lerp(edges[2], edges[3], share.y),
                      share.z);
}

float field_distance(const distance_field *field, vec3 point) {
    vec3 share;
    const uint8_t *cell = find_cell(field, point, &share);
    if (!cell) {
        return 0.0f;
    }
    return float_min(
        float_min(blend_cell(cell, share) * field->metres_per_step, field->bounds.high.y - point.y),
        post_distance(&field->posts, point));
}

static inline quad_mask is_between(quad value, float low, float high) {
    return (value >= low) & (value <= high);
}

static inline quad distances_to_posts(const posts *posts, quad_points at) {
    quad least = quad_of(INFINITY);
    for (uint32_t i = 0; i < posts->count; i++) {
        quad x = at.x - posts->x[i];
        quad z = at.z - posts->z[i];
        least = quad_min(x * x + z * z, least);
    }
    return posts->count ? quad_positive(quad_sqrt(least) - posts->radius) : least;
}

/* One of a cell's four edges along x, in each of four cells. */
static inline quad blend_edges(const uint8_t *const cells[QUAD], int edge, quad share) {
    return blend_pairs((quad_mask){pair_at(cells[0] + edge), pair_at(cells[1] + edge),
                                   pair_at(cells[2] + edge), pair_at(cells[3] + edge)},
                       share);
}

quad field_distances(const distance_field *field, quad_points at) {
    vec3 low = field->bounds.low;
    vec3 high = field->bounds.high;
    quad_mask is_inside =
        is_between(at.x, low.x, high.x) & is_between(at.y, low.y, high.y) & is_between(at.z, low.z, high.z);
    quad x = quad_where(is_inside, (at.x - low.x) * field->cells_per_metre);
    quad y = quad_where(is_inside, (at.y - low.y) * field->cells_per_metre);
    quad z = quad_where(is_inside, (at.z - low.z) * field->cells_per_metre);
    quad_mask column = quad_truncated(x);
    quad_mask row = quad_truncated(y);
    quad_mask sheet = quad_truncated(z);
    const uint8_t *cells[QUAD];
#pragma GCC unroll 4
    for (int i = 0; i < QUAD; i++) {
        cells[i] = cell_at(field, (unsigned)column[i], (unsigned)row[i], (unsigned)sheet[i]);
    }
    x -= quad_from(column);
    y -= quad_from(row);
    quad near = quad_lerp(blend_edges(cells, 0, x), blend_edges(cells, ROW, x), y);
    quad far = quad_lerp(blend_edges(cells, SHEET, x), blend_edges(cells, SHEET + ROW, x), y);
    quad distance = quad_lerp(near, far, z - quad_from(sheet)) * field->metres_per_step;
    return quad_where(is_inside,
                      quad_min(quad_min(distance, high.y - at.y), distances_to_posts(&field->posts, at)));
}

float field_slope(const distance_field *field, vec3 point, vec3 *gradient) {
    vec3 share;
    const uint8_t *cell = find_cell(field, point, &share);
    if (!cell) {
        *gradient = vec3_unit(vec3_sub(vec3_lerp(field->bounds.low, field->bounds.high, 0.5f), point));
        return 0.0f;
    }
    float near = blend_face(cell, 1, share.x, ROW, share.y);
    float far = blend_face(cell + SHEET, 1, share.x, ROW, share.y);
    float distance = float_lerp(near, far, share.z) * field->metres_per_step;
    if (post_distance(&field->posts, point) < float_min(distance, field->bounds.high.y - point.y)) {
        vec2 away = vec2_unit(way_from_post(&field->posts, point));
        *gradient = (vec3){away.x, 0.0f, away.y};
        return post_distance(&field->posts, point);
    }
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
