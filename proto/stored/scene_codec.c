/* One function for each part serves both directions. It takes the part from `from` when writing, and adds it
 * to `to` when reading; the other is NULL. Lists grow as their items arrive, so a false
 * count allocates nothing. */
#include "proto/stored/scene_codec.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/scene/scene_check.h"
#include "proto/stored/mesh_codec.h"

enum { MAGIC = 0x4E435343, VERSION = 1 }; /* "CSCN" */

static void wire_vec2(wire *wire, vec2 *value) {
    wire_float(wire, &value->x);
    wire_float(wire, &value->y);
}

static uint32_t wire_length(wire *wire, uint32_t count, uint32_t max) {
    wire_count(wire, &count, max);
    return count;
}

/* Returns a ring of the caller's to free: what was read, or an empty one. */
static ring wire_ring(wire *wire, const ring *from) {
    ring read = {0};
    uint32_t count = wire_length(wire, from ? from->count : 0, SCENE_MAX_RING_POINTS);
    wire_require(wire, count >= 3);
    for (uint32_t i = 0; i < count && !wire->failed; i++) {
        vec2 point = from ? from->points[i] : (vec2){0};
        wire_vec2(wire, &point);
        if (!from) {
            read.points = memory_grow(read.points, read.count, sizeof point);
            read.points[read.count++] = point;
        }
    }
    return read;
}

static void wire_floor(wire *wire, const scene_floor *from, scene *to) {
    float y = from ? from->y : 0;
    wire_float(wire, &y);
    ring outline = wire_ring(wire, from ? &from->outline : NULL);
    if (to) {
        scene_add_floor(to, y, outline.points, outline.count);
    }
    free(outline.points);
    uint32_t hole_count = wire_length(wire, from ? from->hole_count : 0, SCENE_MAX_HOLES);
    for (uint32_t i = 0; i < hole_count && !wire->failed; i++) {
        ring hole = wire_ring(wire, from ? &from->holes[i] : NULL);
        if (to) {
            scene_add_hole(&to->floors[to->floor_count - 1], hole.points, hole.count);
        }
        free(hole.points);
    }
}

static scene_wall wire_upright(wire *wire, const scene_wall *from) {
    scene_wall wall = from ? *from : (scene_wall){0};
    wire_vec2(wire, &wall.a);
    wire_vec2(wire, &wall.b);
    wire_float(wire, &wall.y0);
    wire_float(wire, &wall.y1);
    return wall;
}

static void wire_wall(wire *wire, const scene_wall *from, scene *to) {
    scene_wall wall = wire_upright(wire, from);
    if (to) {
        scene_add_wall(to, wall);
    }
}

/* They come last, and are left out where there are none. */
static void wire_doors(wire *wire, const scene *from, scene *to) {
    if (from ? from->door_count == 0 : !wire_has_bits(wire, 8)) {
        return;
    }
    uint32_t count = wire_length(wire, from ? from->door_count : 0, SCENE_MAX_DOORS);
    wire_require(wire, count > 0);
    for (uint32_t i = 0; i < count && !wire->failed; i++) {
        scene_wall door = wire_upright(wire, from ? &from->doors[i] : NULL);
        if (to) {
            scene_add_door(to, door);
        }
    }
}

static void wire_box(wire *wire, const scene_box *from, scene *to) {
    scene_box box = from ? *from : (scene_box){0};
    wire_text(wire, box.label, sizeof box.label);
    wire_vec3(wire, &box.center);
    wire_vec3(wire, &box.half);
    wire_float(wire, &box.yaw);
    if (to) {
        scene_add_box(to, box);
    }
}

static void wire_keep_out(wire *wire, const scene_keep_out *from, scene *to) {
    scene_keep_out zone = from ? *from : (scene_keep_out){0};
    wire_text(wire, zone.label, sizeof zone.label);
    ring outline = wire_ring(wire, from ? &from->outline : NULL);
    if (to) {
        scene_add_keep_out(to, zone.label, outline.points, outline.count);
    }
    free(outline.points);
}

static void wire_ceiling(wire *wire, const scene *from, scene *to) {
    bool has_ceiling = from && from->has_ceiling;
    float y = from ? from->ceiling_y : 0;
    wire_bool(wire, &has_ceiling);
    if (has_ceiling) {
        wire_float(wire, &y);
    }
    if (to) {
        to->has_ceiling = has_ceiling;
        to->ceiling_y = y;
    }
}

static void wire_lists(wire *wire, const scene *from, scene *to) {
#define WIRE_LIST(items, count, max, wire_item)                                   \
    for (uint32_t i = 0, length = wire_length(wire, from ? from->count : 0, max); \
         i < length && !wire->failed; i++) {                                      \
        wire_item(wire, from ? &from->items[i] : NULL, to);                       \
    }
    WIRE_LIST(floors, floor_count, SCENE_MAX_FLOORS, wire_floor)
    WIRE_LIST(walls, wall_count, SCENE_MAX_WALLS, wire_wall)
    WIRE_LIST(boxes, box_count, SCENE_MAX_BOXES, wire_box)
    WIRE_LIST(keep_outs, keep_out_count, SCENE_MAX_KEEP_OUTS, wire_keep_out)
#undef WIRE_LIST
}

void scene_encode(const scene *scene, scene_parts parts, buffer *bytes) {
    wire wire = wire_appender(bytes);
    wire_bits(&wire, &(uint32_t){MAGIC}, 32);
    wire_bits(&wire, &(uint32_t){VERSION}, 8);
    wire_ceiling(&wire, scene, NULL);
    wire_lists(&wire, scene, NULL);
    mesh_encode(&wire, parts == SCENE_WHOLE ? &scene->mesh : &(scene_mesh){0});
    wire_doors(&wire, scene, NULL);
    wire_finish(&wire);
}

static bool read_scene(wire *wire, scene *scene, reason *why) {
    uint32_t magic = 0;
    uint32_t version = 0;
    wire_bits(wire, &magic, 32);
    wire_bits(wire, &version, 8);
    if (magic != MAGIC || version == 0) {
        return refuse(why, "these bytes are not a Chicane scene");
    }
    if (version > VERSION) {
        return refuse(why, "the scene is in format %u, and this Chicane reads up to %d; update it", version,
                      VERSION);
    }
    wire_ceiling(wire, NULL, scene);
    wire_lists(wire, NULL, scene);
    mesh_decode(wire, &scene->mesh);
    wire_doors(wire, NULL, scene);
    return wire_finish(wire) ||
           refuse(why, "the scene is damaged, cut short or past a limit, near byte %zu of %zu", wire->used,
                  wire->capacity);
}

bool scene_decode(const void *data, size_t size, scene *scene, reason *why) {
    memset(scene, 0, sizeof *scene);
    if (size > SCENE_MAX_ENCODED_SIZE) {
        return refuse(why, "the scene is larger than the limit of %d MiB", SCENE_MAX_ENCODED_SIZE >> 20);
    }
    wire wire = wire_reader(data, size);
    if (read_scene(&wire, scene, why) && scene_check(scene, why)) {
        return true;
    }
    scene_free(scene);
    return false;
}

enum { ZONES_VERSION = 1 };

static void wire_zones(wire *wire, const scene *from, scene *to) {
    uint32_t version = ZONES_VERSION;
    wire_bits(wire, &version, 8);
    wire_require(wire, version == ZONES_VERSION);
    uint32_t count = wire_length(wire, from ? from->keep_out_count : 0, SCENE_MAX_KEEP_OUTS);
    for (uint32_t i = 0; i < count && !wire->failed; i++) {
        wire_keep_out(wire, from ? &from->keep_outs[i] : NULL, to);
    }
}

void zones_encode(const scene *scene, buffer *bytes) {
    wire wire = wire_appender(bytes);
    wire_zones(&wire, scene, NULL);
    wire_finish(&wire);
}

bool zones_decode(const buffer *bytes, scene *scene, reason *why) {
    scene_remove_keep_outs(scene);
    wire wire = wire_reader(bytes->data, bytes->size);
    wire_zones(&wire, NULL, scene);
    return wire_finish(&wire) ? scene_check(scene, why) : refuse(why, "the keep-out zones are damaged");
}
