#include "server/import/mesh/mesh_room.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/scene/scene_check.h"
#include "server/import/mesh/storey_room.h"

#define SURFEL_AREA 0.0004f
#define CLEAR_LEAD 1.0f /* in a guess's score: nearly three times as likely */
#define FARTHEST 1e9f   /* in the file's unit; areas of larger triangles would overflow */
#define SLAB 0.5f       /* of the mesh that is kept, under a storey's floor */

enum { MOST_SURFELS = 2000000, MOST_TRIES = 4 };

typedef struct {
    scene rooms[MAX_STOREYS]; /* from below */
    float tops[MAX_STOREYS];
    uint32_t count;
} house;

static void house_free(house *house) {
    for (uint32_t i = 0; i < house->count; i++) {
        scene_free(&house->rooms[i]);
    }
    house->count = 0;
}

/* From the top down, since what proves to be no storey is part of the one below. */
static void add_storeys(const surfels *points, house *house) {
    grid grid = grid_over(points);
    storey storeys[MAX_STOREYS];
    float top = INFINITY;
    for (int i = storeys_find(points, &grid, storeys); i-- > 0;) {
        storeys[i].top = float_min(storeys[i].top, top);
        scene room = {0};
        if (storey_room_find(points, &grid, storeys[i], &room)) {
            memmove(house->rooms + 1, house->rooms, house->count * sizeof room);
            memmove(house->tops + 1, house->tops, house->count * sizeof top);
            house->rooms[0] = room;
            house->tops[0] = top;
            house->count++;
            top = storey_lowest(&storeys[i]) - FLOOR_RIPPLE / 2;
        }
    }
}

static house find_house(const scene_mesh *mesh, const pose *to_scene) {
    float unit = vec3_length(to_scene->x);
    surfels points = surfels_of_mesh(mesh, SURFEL_AREA / (unit * unit), MOST_SURFELS);
    points.area *= unit * unit;
    for (uint32_t i = 0; i < points.count; i++) {
        surfel *point = &points.items[i];
        *point = (surfel){pose_point(to_scene, point->at),
                          vec3_scale(pose_direction(to_scene, point->normal), 1 / unit)};
    }
    house found = {0};
    if (points.count > 0) {
        add_storeys(&points, &found);
    }
    free(points.items);
    return found;
}

static bool refuse_doubt(const frame_guess *best, const frame_guess *rival, mesh_report *found, reason *why) {
    if (best->frame.unit != rival->frame.unit) {
        found->doubt = DOUBT_UNIT;
        return refuse(why,
                      "the mesh's unit is ambiguous: the room is %.1f m high if it is %s, and %.1f m if %s",
                      (double)best->height, mesh_unit_names[best->frame.unit], (double)rival->height,
                      mesh_unit_names[rival->frame.unit]);
    }
    found->doubt = DOUBT_UP;
    return refuse(
        why,
        "which way is up in the mesh is ambiguous: the room is %.1f m high if it is %s, and %.1f m if %s",
        (double)best->height, mesh_up_names[best->frame.up], (double)rival->height,
        mesh_up_names[rival->frame.up]);
}

static bool refuse_object(const scene_mesh *mesh, reason *why) {
    surfels points = surfels_of_mesh(mesh, 0, 10000);
    const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double sizes[COUNT_OF(axes)] = {0};
    for (size_t i = 0; i < COUNT_OF(axes) && points.count > 0; i++) {
        interval reach = surfels_reach(&points, axes[i]);
        sizes[i] = reach.high - reach.low;
    }
    free(points.items);
    return refuse(why,
                  "the mesh shows an object, not a room: it measures %.3g by %.3g by %.3g, and has no floor "
                  "of 4 m\u00B2 "
                  "or more with walls around it; scan the whole room, with its floor and walls",
                  sizes[0], sizes[1], sizes[2]);
}

/* Only the likeliest readings are tried: almost anything has a floor and walls in some unit, on some side. */
static bool choose_frame(const scene_mesh *mesh, mesh_room_def def, frame_guess *chosen, house *rooms,
                         mesh_report *found, reason *why) {
    frame_guess guesses[MAX_FRAME_GUESSES];
    uint32_t count = mesh_frame_guess(mesh, def.frame, def.has_standard, guesses);
    for (uint32_t i = 0; i < count && i < MOST_TRIES && guesses[i].score > guesses[0].score - CLEAR_LEAD;
         i++) {
        house other = find_house(mesh, &guesses[i].to_scene);
        if (other.count > 0 && rooms->count > 0) {
            house_free(&other);
            return refuse_doubt(chosen, &guesses[i], found, why);
        }
        if (other.count > 0) {
            *rooms = other;
            *chosen = guesses[i];
        }
    }
    return rooms->count > 0 || refuse_object(mesh, why);
}

static void keep_between(scene_mesh *mesh, float low, float high) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->indices[3 * (size_t)i];
        float a = mesh->vertices[corners[0]].y, b = mesh->vertices[corners[1]].y,
              c = mesh->vertices[corners[2]].y;
        if (float_max(a, float_max(b, c)) >= low && float_min(a, float_min(b, c)) <= high) {
            memmove(&mesh->indices[3 * (size_t)kept++], corners, 3 * sizeof *corners);
        }
    }
    mesh->triangle_count = kept;
}

static bool choose_room(const house *house, uint32_t wanted, import_report *report, reason *why) {
    report->room_count = house->count;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < house->count; i++) {
        import_room *room = &report->rooms[i];
        *room = (import_room){.floor_area = scene_floor_area(&house->rooms[i]),
                              .box_count = house->rooms[i].box_count};
        if (house->count > 1) {
            snprintf(room->name, sizeof room->name, "Storey %u", i);
        }
        /* Storeys of one size differ only by the scan's noise. */
        largest = room->floor_area > 1.02f * report->rooms[largest].floor_area ? i : largest;
    }
    report->room = wanted == IMPORT_LARGEST_ROOM ? largest + 1 : wanted;
    return wanted <= house->count ||
           refuse(why, "the mesh has no room %u; its last is room %u", wanted, house->count);
}

static bool check_numbers(const scene_mesh *mesh, reason *why) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vec3 point = mesh->vertices[i];
        if (!(fabsf(point.x) < FARTHEST && fabsf(point.y) < FARTHEST && fabsf(point.z) < FARTHEST)) {
            return refuse(
                why, "a vertex of the mesh has a number that is not finite, or is huge; export it again");
        }
    }
    return true;
}

bool mesh_room_find(scene_mesh mesh, mesh_room_def def, scene *room, import_report *report,
                    mesh_report *found, reason *why) {
    *room = (scene){.mesh = mesh};
    house house = {0};
    frame_guess chosen = {0};
    bool is_found = check_numbers(&mesh, why) && choose_frame(&mesh, def, &chosen, &house, found, why) &&
                    choose_room(&house, def.room, report, why);
    if (is_found) {
        uint32_t index = report->room - 1;
        for (uint32_t i = 0; i < mesh.vertex_count; i++) {
            mesh.vertices[i] = pose_point(&chosen.to_scene, mesh.vertices[i]);
        }
        *room = house.rooms[index];
        house.rooms[index] = (scene){0};
        keep_between(&mesh, index > 0 ? scene_lowest_floor_y(room) - SLAB : -INFINITY,
                     house.tops[index] + FLOOR_RIPPLE);
        room->mesh = mesh;
        found->frame = chosen.frame;
    }
    house_free(&house);
    if (is_found && scene_check(room, why)) {
        return true;
    }
    scene_free(room);
    return false;
}
