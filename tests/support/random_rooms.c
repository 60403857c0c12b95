#include "tests/support/random_rooms.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/geometry/shapes.h"
#include "tests/support/track_judge.h"

#define CEILING 2.4f

static void add_walls(scene *scene, const vec2 *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        scene_add_wall(scene, (scene_wall){corners[i], corners[(i + 1) % count], 0.0f, CEILING});
    }
}

static void add_floor(scene *scene, float y, vec2 low, vec2 high) {
    scene_add_floor(scene, y, (vec2[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4);
}

scene bare_room(float width, float depth) {
    scene room = {.has_ceiling = true, .ceiling_y = CEILING};
    add_floor(&room, 0.0f, (vec2){0}, (vec2){width, depth});
    add_walls(&room, room.floors[0].outline.points, 4);
    return room;
}

static scene_box standing_box(vec2 at, vec3 size, float yaw) {
    return (scene_box){.center = {at.x, size.y / 2, at.y}, .half = vec3_scale(size, 0.5f), .yaw = yaw};
}

void room_add_box(scene *scene, const char *label, vec2 at, vec3 size, float yaw) {
    scene_box box = standing_box(at, size, yaw);
    text_copy(box.label, sizeof box.label, label);
    scene_add_box(scene, box);
}

static void square(vec2 corners[4], vec2 at, float side) {
    for (int i = 0; i < 4; i++) {
        corners[i] =
            vec2_add_scaled(at, side / 2, (vec2){i == 1 || i == 2 ? 1.0f : -1.0f, i < 2 ? -1.0f : 1.0f});
    }
}

void room_add_square_keep_out(scene *scene, const char *label, vec2 at, float side) {
    vec2 corners[4];
    square(corners, at, side);
    scene_add_keep_out(scene, label, corners, 4);
}

/* A sheet of `cuts` by `cuts` squares, each vertex moved up by as much as `roughness`. */
static void add_sheet(scene_mesh *mesh, const triangle *corner, uint32_t cuts, float roughness, rng *rng) {
    uint32_t first = mesh->vertex_count;
    uint32_t row = cuts + 1;
    mesh->vertices = memory_resize(mesh->vertices, first + row * row, sizeof(vec3));
    mesh->indices =
        memory_resize(mesh->indices, mesh->triangle_count + 2 * cuts * cuts, 3 * sizeof(uint32_t));
    for (uint32_t i = 0; i < row * row; i++) {
        uint32_t u = i % row;
        uint32_t v = i / row;
        vec3 point = vec3_lerp(corner->corners[0], corner->corners[1], (float)u / (float)cuts);
        point =
            vec3_add_scaled(point, (float)v / (float)cuts, vec3_sub(corner->corners[2], corner->corners[0]));
        mesh->vertices[mesh->vertex_count++] = vec3_raised(point, rng_between(rng, 0.0f, roughness));
        const uint32_t steps[] = {0, 1, row, 1, row + 1, row};
        for (uint32_t j = 0; u < cuts && v < cuts && j < COUNT_OF(steps); j++) {
            mesh->indices[3 * mesh->triangle_count + j % 3] = first + i + steps[j];
            mesh->triangle_count += j % 3 == 2;
        }
    }
}

static void add_mesh_box(scene_mesh *mesh, scene_box box, uint32_t cuts, rng *rng) {
    cuboid shape = cuboid_of_box(&box);
    for (int face = 0; face < 6; face++) {
        int corner = face / 3 << face % 3;
        triangle sheet = {{cuboid_corner(&shape, corner), cuboid_corner(&shape, corner | 1 << (face + 1) % 3),
                           cuboid_corner(&shape, corner | 1 << (face + 2) % 3)}};
        add_sheet(mesh, &sheet, cuts, 0.01f, rng);
    }
}

static void add_chair(scene *scene, vec2 at, rng *rng) {
    vec2 legs[4];
    square(legs, at, 0.4f);
    for (int i = 0; i < 4; i++) {
        add_mesh_box(&scene->mesh, standing_box(legs[i], (vec3){0.03f, i < 2 ? 0.9f : 0.45f, 0.03f}, 0), 1,
                     rng);
    }
    add_mesh_box(&scene->mesh, (scene_box){.center = {at.x, 0.45f, at.y}, .half = {0.22f, 0.02f, 0.22f}}, 1,
                 rng);
}

static vec2 random_place(vec2 size, rng *rng) {
    float x = rng_between(rng, 0.0f, size.x);
    return (vec2){x, rng_between(rng, 0.0f, size.y)};
}

static void add_random_box(scene *scene, vec2 room_size, rng *rng) {
    vec2 size = vec2_add((vec2){0.3f, 0.3f}, random_place((vec2){0.9f, 0.8f}, rng));
    vec2 at = random_place(room_size, rng);
    room_add_box(scene, "TABLE", at, (vec3){size.x, size.y, 0.5f}, rng_between(rng, -PI, PI));
}

static void add_feature(scene *room, vec2 size, uint32_t seed) {
    vec2 pillar[4];
    switch (seed % 4) {
    case 1:
        room->floors[0].outline.points[1].x = room->floors[0].outline.points[2].x = size.x / 2;
        add_floor(room, 0.12f, (vec2){size.x / 2, 0.0f}, size);
        break;
    case 2:
        square(pillar, vec2_scale(size, 0.5f), 0.4f);
        scene_add_hole(&room->floors[0], pillar, 4);
        break;
    case 3:
        scene_add_wall(room,
                       (scene_wall){{size.x / 2, 0.0f}, {size.x / 2, size.y / 2 - 0.45f}, 0.0f, CEILING});
        scene_add_wall(room,
                       (scene_wall){{size.x / 2, size.y / 2 + 0.45f}, {size.x / 2, size.y}, 0.0f, CEILING});
        break;
    default:
        break;
    }
}

static void turn_point(float *x, float *z, float yaw) {
    vec2 from = {*x, *z};
    *x = from.x * cosf(yaw) + from.y * sinf(yaw);
    *z = from.y * cosf(yaw) - from.x * sinf(yaw);
}

static void turn_ring(ring *ring, float yaw) {
    for (uint32_t i = 0; i < ring->count; i++) {
        turn_point(&ring->points[i].x, &ring->points[i].y, yaw);
    }
}

void turn_room(scene *room, float yaw) {
    for (uint32_t i = 0; i < room->floor_count; i++) {
        scene_floor *floor = &room->floors[i];
        turn_ring(&floor->outline, yaw);
        for (uint32_t j = 0; j < floor->hole_count; j++) {
            turn_ring(&floor->holes[j], yaw);
        }
    }
    for (uint32_t i = 0; i < room->wall_count; i++) {
        scene_wall *wall = &room->walls[i];
        turn_point(&wall->a.x, &wall->a.y, yaw);
        turn_point(&wall->b.x, &wall->b.y, yaw);
    }
    for (uint32_t i = 0; i < room->box_count; i++) {
        scene_box *box = &room->boxes[i];
        turn_point(&box->center.x, &box->center.z, yaw);
        box->yaw += yaw;
    }
    for (uint32_t i = 0; i < room->mesh.vertex_count; i++) {
        turn_point(&room->mesh.vertices[i].x, &room->mesh.vertices[i].z, yaw);
    }
}

scene random_room(uint32_t seed) {
    rng rng = rng_seeded(seed);
    vec2 size = vec2_add((vec2){3.0f, 3.0f}, random_place((vec2){3.0f, 3.0f}, &rng));
    scene room = bare_room(size.x, size.y);
    add_feature(&room, size, seed);
    add_sheet(&room.mesh, &(triangle){{{0, 0, 0}, {size.x, 0, 0}, {0, 0, size.y}}}, 8, 0.05f, &rng);
    for (int i = 0; i < (int)(size.x * size.y / 6); i++) {
        add_random_box(&room, size, &rng);
        add_chair(&room, random_place(size, &rng), &rng);
    }
    turn_room(&room, rng_between(&rng, -PI, PI));
    return room;
}

scene arena_room(void) {
    const vec2 size = {25.0f, 18.0f};
    rng rng = rng_seeded(1);
    scene room = bare_room(size.x, size.y);
    room.ceiling_y = 5.0f;
    for (uint32_t i = 0; i < 200; i++) {
        add_random_box(&room, size, &rng);
        add_mesh_box(&room.mesh, room.boxes[i], 16, &rng);
    }
    add_sheet(&room.mesh, &(triangle){{{0, 0, 0}, {size.x, 0, 0}, {0, 0, size.y}}}, 305, 0.04f, &rng);
    return room;
}

layout random_layout(const scene *scene, uint32_t count, rng *rng) {
    vec2 low;
    vec2 high;
    scene_plan_bounds(scene, &low, &high);
    layout layout = {.seed = rng_next(rng)};
    layout.style = rng_below(rng, STYLE_COUNT);
    for (int tries = 0; tries < 2000 && layout.marker_count < count; tries++) {
        vec2 at = vec2_add(low, random_place(vec2_sub(high, low), rng));
        vec3 marker = {at.x, 0.0f, at.y};
        bool fits = scene_floor_at(scene, at, &marker.y);
        marker.y += 0.015f + float_max(rng_between(rng, -1.3f, 1.3f), 0.0f);
        for (uint32_t i = 0; i < layout.marker_count; i++) {
            fits = fits && vec3_distance(layout.markers[i], marker) > 0.8f;
        }
        if (fits && judge_is_clear(scene, marker, 0.45f)) {
            layout.markers[layout.marker_count++] = marker;
        }
    }
    return layout;
}
