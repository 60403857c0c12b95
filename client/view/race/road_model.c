#include "client/view/race/road_model.h"

#include "client/view/draw_list.h"
#include "common/base/memory.h"
#include "common/track/road_mesh.h"

enum { MOST_SKIPPED = 12, MOST_SECTIONS = 2400, KERB_SMOOTHING = 6 };

/* How far the axes may turn, and the width change, between two cross-sections. A car rides on the true road,
 * so turning out of the surface has to be followed more closely. */
#define MOST_TURN 0.075f
#define MOST_TILT 0.04f
#define MOST_WIDENING 0.012f

/* Curvatures, in 1/m, between which kerbs grow along a bend. */
#define KERB_BEGINS 0.9f
#define KERB_IS_FULL 1.5f

#define RAIL_ROUNDING 0.8f

#define ASPHALT RGB(0x454B5C)
#define RAIL RGB(0xFF7A1A)
#define UNDERSIDE RGB(0xE8650F)

/* A road of only some of another's samples, beginning at the start line. */
typedef struct {
    road road;
    uint32_t *steps; /* how many of the original samples each is past the start line */
} thinned_road;

rigid road_sample_pose(const road_sample *sample) {
    return rigid_of_pose((game_pose){sample->position, sample->forward, sample->up});
}

static road_sample sample_past_start(const road *road, int step) {
    return road_at(road, road->start + (float)step * road->spacing);
}

static bool differs(const road_sample *a, const road_sample *b, float slack) {
    return vec3_distance(a->forward, b->forward) > slack * MOST_TURN ||
           vec3_distance(a->up, b->up) > slack * MOST_TILT ||
           fabsf(a->width - b->width) > slack * MOST_WIDENING;
}

static void thin(thinned_road *thinned, const road *road, float slack) {
    road_sample *samples = thinned->road.samples;
    uint32_t count = 0;
    road_sample next = sample_past_start(road, 0);
    for (uint32_t step = 0; step < road->count; step++) {
        road_sample here = next;
        next = sample_past_start(road, (int)step + 1);
        if (count == 0 || (float)(step - thinned->steps[count - 1]) >= slack * MOST_SKIPPED ||
            differs(&samples[count - 1], &next, slack)) {
            samples[count] = here;
            thinned->steps[count++] = step;
        }
    }
    samples[count] = samples[0];
    thinned->steps[count] = road->count;
    thinned->road.count = count;
}

/* One metre to a sample and to a tile, so that a vertex's texture y is the number of its sample. */
static thinned_road thinned_from(const road *road) {
    thinned_road thinned = {
        .road = {.samples = memory_new(road->count + 1, sizeof(road_sample)), .spacing = 1},
        .steps = memory_new(road->count + 1, sizeof(uint32_t)),
    };
    float slack = 1;
    do {
        thin(&thinned, road, slack);
        slack *= 1.5f;
    } while (thinned.road.count > MOST_SECTIONS);
    thinned.road.length = (float)thinned.road.count;
    return thinned;
}

static float kerb_at(const road *road, uint32_t step) {
    float turn = 0;
    for (int i = -1; i <= 1; i++) {
        turn += sample_past_start(road, (int)step + i * KERB_SMOOTHING).turn / 3;
    }
    return float_clamp((fabsf(turn) - KERB_BEGINS) / (KERB_IS_FULL - KERB_BEGINS), 0, 1);
}

static mesh_vertex dress(road_vertex vertex, road_part part, const thinned_road *thinned, const road *road) {
    uint32_t index = (uint32_t)lrintf(vertex.texture.y);
    const road_sample *sample = &thinned->road.samples[index];
    float side = 2 * vertex.texture.x - 1;
    mesh_vertex dressed = {.position = vertex.position,
                           .normal = vertex.normal,
                           .color = part == ROAD_PART_RAILS ? RAIL : UNDERSIDE};
    if (part == ROAD_PART_SURFACE) {
        float lap = float_max(roundf(road->length / ROAD_PATTERN_LENGTH), 1) * ROAD_PATTERN_LENGTH;
        float along = lap * (float)thinned->steps[index] / (float)road->count;
        dressed.pattern = (vec3){side * sample->width / 2, along, sample->width / 2};
        dressed.color = color_faded(ASPHALT, kerb_at(road, thinned->steps[index]));
    } else if (vec3_dot(vertex.normal, sample->up) > 0.5f) {
        /* A rail's flat top, lit as though it were round. */
        dressed.normal = vec3_unit(vec3_add_scaled(vertex.normal, side * RAIL_ROUNDING, sample->right));
    }
    return dressed;
}

/* A part's vertices are one run, from its first index to the highest that it uses. */
static void add_part(mesh *mesh, const road_mesh *whole, road_part part, const thinned_road *thinned,
                     const road *road) {
    const uint32_t *indices = &whole->indices[whole->parts[part].first_index];
    uint32_t count = whole->parts[part].index_count;
    uint32_t first = indices[0];
    uint32_t base = mesh->vertex_count;
    for (uint32_t i = 0; i < count; i++) {
        while (mesh->vertex_count - base <= indices[i] - first) {
            mesh_add_vertex(mesh,
                            dress(whole->vertices[first + mesh->vertex_count - base], part, thinned, road));
        }
    }
    for (uint32_t i = 0; i < count; i += 3) {
        mesh_add_triangle(mesh, base + indices[i] - first, base + indices[i + 1] - first,
                          base + indices[i + 2] - first);
    }
}

void road_model_add(mesh *surface, mesh *rails, const road *road) {
    thinned_road thinned = thinned_from(road);
    road_mesh whole = road_mesh_build(
        &thinned.road,
        (road_mesh_def){.tile_length = 1, .rail_width = ROAD_RAIL_WIDTH, .thickness = ROAD_THICKNESS});
    for (road_part part = 0; part < ROAD_PART_COUNT; part++) {
        add_part(part == ROAD_PART_SURFACE ? surface : rails, &whole, part, &thinned, road);
    }
    road_mesh_free(&whole);
    free(thinned.road.samples);
    free(thinned.steps);
}
