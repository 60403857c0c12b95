/* A piece is a list of blocks, measured in shares of its box: x along its longer side, y up, and z from its
 * front to its back. A scan does not say which way a piece faces, so its back is toward the nearer wall. */
#include "client/view/environment/furniture.h"

#include <strings.h>

#include "client/view/draw/shapes.h"
#include "common/base/memory.h"

enum { MOST_BLOCKS = 7, MOST_DETAILED_PIECES = 48 }; /* past that many, plain boxes keep the triangles few */

#define LOW_SEAT 0.6f /* a couch's box that is no higher than this ends at its seat */

typedef struct {
    vec3 low, high; /* from 0 to 1 */
    float rounding; /* in metres; 0 is sharp */
    color color;
} block;

typedef struct {
    const char *labels[2];
    float least_height;
    block blocks[MOST_BLOCKS];
} piece;

#define OAK OPAQUE(0xC99A66)
#define WALNUT OPAQUE(0x96704C)
#define FABRIC OPAQUE(0x6F9BA8)
#define CUSHION OPAQUE(0x86B2BD)
#define LINEN OPAQUE(0xF1ECE2)
#define CARCASS OPAQUE(0xD5CFC4)
#define CHARCOAL OPAQUE(0x3A3F4A)

static const piece PIECES[] = {
    {{"table", "desk"},
     0,
     {{{0, 0.93f, 0}, {1, 1, 1}, 0.012f, OAK},
      {{0.05f, 0.84f, 0.07f}, {0.95f, 0.93f, 0.93f}, 0, WALNUT},
      {{0.04f, 0, 0.05f}, {0.085f, 0.93f, 0.13f}, 0, WALNUT},
      {{0.915f, 0, 0.05f}, {0.96f, 0.93f, 0.13f}, 0, WALNUT},
      {{0.04f, 0, 0.87f}, {0.085f, 0.93f, 0.95f}, 0, WALNUT},
      {{0.915f, 0, 0.87f}, {0.96f, 0.93f, 0.95f}, 0, WALNUT}}},
    {{"couch", "sofa"},
     LOW_SEAT,
     {{{0.02f, 0, 0.03f}, {0.98f, 0.36f, 0.98f}, 0.03f, FABRIC},
      {{0.01f, 0.1f, 0.74f}, {0.99f, 1, 1}, 0.07f, FABRIC},
      {{0, 0, 0}, {0.11f, 0.72f, 0.99f}, 0.06f, FABRIC},
      {{0.89f, 0, 0}, {1, 0.72f, 0.99f}, 0.06f, FABRIC},
      {{0.11f, 0.34f, 0}, {0.5f, 0.54f, 0.78f}, 0.05f, CUSHION},
      {{0.5f, 0.34f, 0}, {0.89f, 0.54f, 0.78f}, 0.05f, CUSHION}}},
    {{"couch", "sofa"},
     0,
     {{{0.01f, 0, 0.01f}, {0.99f, 0.64f, 0.99f}, 0.03f, FABRIC},
      {{0, 0.6f, 0}, {0.5f, 1, 1}, 0.06f, CUSHION},
      {{0.5f, 0.6f, 0}, {1, 1, 1}, 0.06f, CUSHION}}},
    {{"chair", "stool"},
     0,
     {{{0.05f, 0, 0.05f}, {0.95f, 0.42f, 0.95f}, 0.03f, FABRIC},
      {{0, 0.4f, 0}, {1, 0.55f, 0.9f}, 0.04f, CUSHION},
      {{0.02f, 0.3f, 0.8f}, {0.98f, 1, 1}, 0.04f, FABRIC}}},
    {{"bed", "cot"},
     0,
     {{{0, 0, 0}, {1, 0.45f, 1}, 0.02f, OAK},
      {{0.02f, 0.4f, 0.03f}, {0.98f, 0.94f, 0.97f}, 0.06f, LINEN},
      {{0.28f, 0.5f, 0.01f}, {0.99f, 1, 0.99f}, 0.07f, OPAQUE(0xD98F84)}}},
    {{"storage", "shelf"},
     0,
     {{{0.01f, 0, 0.04f}, {0.99f, 0.97f, 1}, 0, CARCASS},
      {{0, 0.97f, 0}, {1, 1, 1}, 0.008f, OAK},
      {{0.025f, 0.06f, 0.01f}, {0.493f, 0.945f, 0.1f}, 0.008f, LINEN},
      {{0.507f, 0.06f, 0.01f}, {0.975f, 0.945f, 0.1f}, 0.008f, LINEN}}},
    {{"screen", "television"},
     0,
     {{{0, 0.08f, 0.4f}, {1, 1, 0.6f}, 0.01f, CHARCOAL},
      {{0.025f, 0.12f, 0.38f}, {0.975f, 0.96f, 0.5f}, 0, OPAQUE(0x1B2433)},
      {{0.46f, 0, 0.45f}, {0.54f, 0.1f, 0.55f}, 0, CHARCOAL},
      {{0.3f, 0, 0.1f}, {0.7f, 0.02f, 0.9f}, 0.005f, CHARCOAL}}},
    {{"lamp", "light"},
     0,
     {{{0.2f, 0, 0.2f}, {0.8f, 0.03f, 0.8f}, 0.02f, CHARCOAL},
      {{0.46f, 0, 0.46f}, {0.54f, 0.7f, 0.54f}, 0, CHARCOAL},
      {{0.05f, 0.68f, 0.05f}, {0.95f, 1, 0.95f}, 0.1f, OPAQUE(0xFFEFC2)}}},
    {{"plant", "tree"},
     0,
     {{{0.27f, 0, 0.27f}, {0.73f, 0.3f, 0.73f}, 0.04f, OPAQUE(0xC7795A)},
      {{0.46f, 0.2f, 0.46f}, {0.54f, 0.5f, 0.54f}, 0, WALNUT},
      {{0, 0.38f, 0}, {1, 0.82f, 1}, 1, OPAQUE(0x5E9E62)},
      {{0.18f, 0.65f, 0.18f}, {0.82f, 1, 0.82f}, 1, OPAQUE(0x74B56F)}}},
};

static const piece PLAIN_PIECE = {.blocks = {{{0, 0, 0}, {1, 1, 1}, 0.02f, OPAQUE(0xC2C6CF)}}};

static const piece *piece_for(const scene_box *box) {
    for (size_t i = 0; i < COUNT_OF(PIECES); i++) {
        const piece *piece = &PIECES[i];
        bool is_named =
            strcasecmp(box->label, piece->labels[0]) == 0 || strcasecmp(box->label, piece->labels[1]) == 0;
        if (is_named && 2 * box->half.y > piece->least_height) {
            return piece;
        }
    }
    return &PLAIN_PIECE;
}

rigid furniture_pose(const scene_box *box) {
    return (rigid){quat_about(VEC3_UP, box->yaw), box->center};
}

static float wall_distance(const scene *scene, vec3 point) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        nearest = float_min(nearest, ring_distance(&scene->floors[i].outline, vec3_on_plan(point)));
    }
    return nearest;
}

/* The same box, turned so that its axes are those of a piece. */
static scene_box facing_the_room(const scene *scene, scene_box box) {
    if (box.half.z > box.half.x) {
        box.half = (vec3){box.half.z, box.half.y, box.half.x};
        box.yaw += PI / 2;
    }
    vec3 step = {0, 0, box.half.z / 2};
    if (wall_distance(scene, rigid_apply(furniture_pose(&box), step)) >
        wall_distance(scene, rigid_apply(furniture_pose(&box), vec3_scale(step, -1)))) {
        box.yaw += PI;
    }
    return box;
}

static void add_block(mesh *mesh, const scene_box *box, const block *block) {
    vec3 middle = vec3_sub(vec3_add(block->low, block->high), (vec3){1, 1, 1});
    vec3 half = vec3_multiply(vec3_sub(block->high, block->low), box->half);
    rigid pose = rigid_multiply(furniture_pose(box), rigid_at(vec3_multiply(middle, box->half)));
    if (block->rounding > 0) {
        shape_rounded_box(mesh, pose, half, block->rounding, block->color);
    } else {
        shape_box(mesh, pose, half, block->color);
    }
}

void furniture_add(mesh *mesh, const scene *scene, uint32_t box_index) {
    scene_box box = scene->boxes[box_index];
    const piece *piece = piece_for(&box);
    if (box_index >= MOST_DETAILED_PIECES) {
        shape_box(mesh, furniture_pose(&box), box.half, piece->blocks[0].color);
        return;
    }
    box = facing_the_room(scene, box);
    /* A sink and the counter that it is set in have one top, which would flicker between their colours. */
    box.half.y *= 1 - 0.001f * (float)(box_index % 7);
    for (int i = 0; i < MOST_BLOCKS && piece->blocks[i].color.a > 0; i++) {
        add_block(mesh, &box, &piece->blocks[i]);
    }
}
