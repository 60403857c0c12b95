/* Four nodes of a row are measured at once. */
#include "server/games/race/scene/field_seeding.h"

#include "server/games/race/scene/quad.h"

#define SEED_REACH (1.2f * FIELD_CELL)
#define STEPS_PER_METRE (STEPS_PER_CELL / FIELD_CELL)

typedef uint16_t stored_quad __attribute__((vector_size(QUAD * sizeof(uint16_t))));

static inline stored_quad stored_at(const uint16_t *values) {
    stored_quad loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

/* In square steps. */
static inline quad squared_at(const field_block *block, int node) {
    return quad_from(__builtin_convertvector(stored_at(&block->squared[node]), quad_mask));
}

static inline void keep_where(stored_quad mask, uint16_t *values, quad_mask offered) {
    stored_quad kept = (mask & __builtin_convertvector(offered, stored_quad)) | (~mask & stored_at(values));
    memcpy(values, &kept, sizeof kept);
}

static inline quad_mask whole_steps(quad metres) {
    const int bias = 2 * RANGE_STEPS; /* so that truncating rounds those below zero too */
    return quad_truncated(metres * STEPS_PER_METRE + ((float)bias + 0.5f)) - bias;
}

/* Of ways to a solid, in metres. */
static inline void offer(const field_block *block, int node, quad x, quad y, quad z) {
    quad squared = (x * x + y * y + z * z) * (STEPS_PER_METRE * STEPS_PER_METRE);
    quad_mask is_nearer = squared < squared_at(block, node);
    if (quad_any(is_nearer)) {
        stored_quad mask = __builtin_convertvector(is_nearer, stored_quad);
        keep_where(mask, &block->squared[node], quad_truncated(quad_where(is_nearer, squared)));
        keep_where(mask, &block->to_solid[0][node], whole_steps(quad_where(is_nearer, x)));
        keep_where(mask, &block->to_solid[1][node], whole_steps(quad_where(is_nearer, y)));
        keep_where(mask, &block->to_solid[2][node], whole_steps(quad_where(is_nearer, z)));
    }
}

typedef struct {
    vec2 from, along;
    float per_square; /* of its length */
} edge;

/* A triangle in a frame of its own: u runs along its longest edge, and v toward the third corner. That holds
 * for a sliver too, whose normal cannot be trusted. */
typedef struct {
    vec3 origin, u, v, normal;
    edge edges[3]; /* anticlockwise */
} flat_triangle;

static vec3 direction_or(vec3 way, vec3 otherwise) {
    const float least_length = 1e-5f;
    return vec3_unit(vec3_dot(way, way) > least_length * least_length ? way : otherwise);
}

static edge edge_between(vec2 from, vec2 to) {
    vec2 along = vec2_sub(to, from);
    return (edge){from, along, 1.0f / float_max(vec2_dot(along, along), 1e-12f)};
}

static flat_triangle flatten(const triangle *triangle) {
    const vec3 *corners = triangle->corners;
    vec3 base = {0};
    int first = 0;
    for (int i = 0; i < 3; i++) {
        vec3 side = vec3_sub(corners[(i + 1) % 3], corners[i]);
        if (vec3_dot(side, side) > vec3_dot(base, base)) {
            base = side;
            first = i;
        }
    }
    vec3 apex = vec3_sub(corners[(first + 2) % 3], corners[first]);
    vec3 u = direction_or(base, VEC3_UP);
    vec3 any_normal = vec3_cross(u, fabsf(u.y) < 0.5f ? VEC3_UP : (vec3){1.0f, 0.0f, 0.0f});
    vec3 normal = direction_or(vec3_cross(u, apex), any_normal);
    vec3 v = vec3_cross(normal, u);
    vec2 end = {vec3_dot(base, u), 0.0f};
    vec2 tip = {vec3_dot(apex, u), vec3_dot(apex, v)};
    return (flat_triangle){
        corners[first],
        u,
        v,
        normal,
        {edge_between((vec2){0}, end), edge_between(end, tip), edge_between(tip, (vec2){0})}};
}

/* The ways from four points of a triangle's plane to its outline, so far. */
typedef struct {
    quad u, v, squared;
    quad_mask is_inside;
} ways;

static inline void try_edge(ways *ways, const edge *edge, quad u, quad v) {
    u -= edge->from.x;
    v -= edge->from.y;
    quad share = quad_clamp((u * edge->along.x + v * edge->along.y) * edge->per_square, 0.0f, 1.0f);
    quad way_u = share * edge->along.x - u;
    quad way_v = share * edge->along.y - v;
    quad squared = way_u * way_u + way_v * way_v;
    quad_mask is_nearer = squared < ways->squared;
    ways->u = quad_choose(is_nearer, way_u, ways->u);
    ways->v = quad_choose(is_nearer, way_v, ways->v);
    ways->squared = quad_choose(is_nearer, squared, ways->squared);
    ways->is_inside &= v * edge->along.x > u * edge->along.y;
}

/* Four nodes in a triangle's frame. */
typedef struct {
    quad u, v, height;
} places;

/* The rectangle around a triangle is much quicker to measure to, and rules most nodes out. */
static inline bool may_be_nearer(const flat_triangle *flat, places at, quad squared) {
    vec2 half = {flat->edges[1].from.x / 2, flat->edges[2].from.y / 2};
    quad off_u = quad_positive(quad_abs(at.u - half.x) - half.x);
    quad off_v = quad_positive(quad_abs(at.v - half.y) - half.y);
    quad least = off_u * off_u + off_v * off_v + at.height * at.height;
    return quad_any((least * (STEPS_PER_METRE * STEPS_PER_METRE) < squared) &
                    (least < SEED_REACH * SEED_REACH));
}

static inline void seed_quad(const field_block *block, int node, const flat_triangle *flat, places at) {
    quad u = at.u;
    quad v = at.v;
    quad height = at.height;
    ways ways = {.squared = quad_of(INFINITY), .is_inside = {-1, -1, -1, -1}};
    try_edge(&ways, &flat->edges[0], u, v);
    try_edge(&ways, &flat->edges[1], u, v);
    try_edge(&ways, &flat->edges[2], u, v);
    u = quad_choose(ways.is_inside, quad_of(0.0f), ways.u);
    v = quad_choose(ways.is_inside, quad_of(0.0f), ways.v);
    offer(block, node, u * flat->u.x + v * flat->v.x - height * flat->normal.x,
          u * flat->u.y + v * flat->v.y - height * flat->normal.y,
          u * flat->u.z + v * flat->v.z - height * flat->normal.z);
}

static inline places moved(places at, const flat_triangle *flat, vec3 step) {
    return (places){at.u + vec3_dot(step, flat->u), at.v + vec3_dot(step, flat->v),
                    at.height + vec3_dot(step, flat->normal)};
}

/* The nodes from `low` to `high` along one axis, which are measured from the block's origin. */
static inline void nodes_between(float low, float high, int count, int *first, int *last) {
    *first = count - (int)float_clamp((float)count - low * (1 / FIELD_CELL), 0.0f, (float)count);
    *last = (int)float_clamp(high * (1 / FIELD_CELL) + 1.0f, 0.0f, (float)count) - 1;
}

static inline void nodes_near(const field_block *block, bounds box, int first[3], int last[3]) {
    box = bounds_grown((bounds){vec3_sub(box.low, block->origin), vec3_sub(box.high, block->origin)},
                       SEED_REACH);
    nodes_between(box.low.x, box.high.x, block->size[0], &first[0], &last[0]);
    nodes_between(box.low.y, box.high.y, block->size[1], &first[1], &last[1]);
    nodes_between(box.low.z, box.high.z, block->size[2], &first[2], &last[2]);
}

static bool seed_mesh(const solid *solid, void *context) {
    if (solid->kind != SOLID_MESH) {
        return false;
    }
    const field_block block = *(const struct field_block *)context;
    int first[3];
    int last[3];
    nodes_near(&block, triangle_bounds(&solid->triangle), first, last);
    const flat_triangle flat = flatten(&solid->triangle);
    const quad row = (quad){0.0f, 1.0f, 2.0f, 3.0f} * FIELD_CELL;
    const places shape = {row * flat.u.x, row * flat.v.x, row * flat.normal.x};
    vec3 corner = vec3_sub(block.origin, flat.origin);
    for (int z = first[2]; z <= last[2]; z++) {
        for (int x = first[0]; x <= last[0]; x += QUAD) {
            places at =
                moved(shape, &flat,
                      vec3_add_scaled(corner, FIELD_CELL, (vec3){(float)x, (float)first[1], (float)z}));
            for (int y = first[1]; y <= last[1]; y++) {
                int node = field_block_node(&block, x, y, z);
                if (may_be_nearer(&flat, at, squared_at(&block, node))) {
                    seed_quad(&block, node, &flat, at);
                }
                at = moved(at, &flat, (vec3){0.0f, FIELD_CELL, 0.0f});
            }
        }
    }
    return false;
}

static bounds panel_bounds(const panel *panel) {
    const vec3 zero = {0};
    return (bounds){
        vec3_add(panel->corner, vec3_add(vec3_lowest(panel->along, zero), vec3_lowest(panel->across, zero))),
        vec3_add(panel->corner,
                 vec3_add(vec3_highest(panel->along, zero), vec3_highest(panel->across, zero)))};
}

/* How far along a side of a panel some points lie, from 0 to 1. They are `x` along a row from `start`. */
static inline quad share_of_side(vec3 side, vec3 start, quad x) {
    float per_square = 1.0f / float_max(vec3_dot(side, side), 1e-12f);
    return quad_clamp((x * side.x + vec3_dot(start, side)) * per_square, 0.0f, 1.0f);
}

/* `start` is the row's first node, from the panel's corner. */
static inline void seed_row(const field_block *block, const panel *panel, int row, vec3 start, int first,
                            int last) {
    vec3 a = panel->along;
    vec3 b = panel->across;
    for (int i = first; i <= last; i += QUAD) {
        quad x = ((quad){0.0f, 1.0f, 2.0f, 3.0f} + (float)i) * FIELD_CELL;
        quad s = share_of_side(a, start, x);
        quad t = share_of_side(b, start, x);
        offer(block, row + i, s * a.x + t * b.x - start.x - x, s * a.y + t * b.y - start.y,
              s * a.z + t * b.z - start.z);
    }
}

/* Of each row, only the part near the panel's plane. */
static void seed_panel(field_block block, panel panel) {
    int first[3];
    int last[3];
    nodes_near(&block, panel_bounds(&panel), first, last);
    vec3 normal = vec3_cross(panel.along, panel.across);
    normal = vec3_scale(normal, 1.0f / float_max(vec3_length(normal), 1e-12f));
    float per_x = 1.0f / copysignf(float_max(fabsf(normal.x), 1e-6f), normal.x);
    float reach = SEED_REACH * fabsf(per_x);
    vec3 origin = vec3_sub(block.origin, panel.corner);
    for (int z = first[2]; z <= last[2] && first[0] <= last[0]; z++) {
        for (int y = first[1]; y <= last[1]; y++) {
            vec3 start = vec3_add_scaled(origin, FIELD_CELL, (vec3){0.0f, (float)y, (float)z});
            float crossing = -vec3_dot(start, normal) * per_x;
            int from = 0;
            int to = 0;
            nodes_between(crossing - reach, crossing + reach, block.size[0], &from, &to);
            seed_row(&block, &panel, field_block_node(&block, 0, y, z), start, int_max(from, first[0]),
                     int_min(to, last[0]));
        }
    }
}

void field_block_seed(field_block *block, const solids *solids) {
    for (uint32_t i = 0; i < solids->panel_count; i++) {
        seed_panel(*block, solids->panels[i]);
    }
    vec3 extent = {(float)block->size[0], (float)block->size[1], (float)block->size[2]};
    solids_find(solids, (bounds){block->origin, vec3_add_scaled(block->origin, FIELD_CELL, extent)},
                seed_mesh, block);
}
