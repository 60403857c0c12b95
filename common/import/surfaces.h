/* Scanners describe planes and volumes in any pose. These turn them into a scene's level floors, upright
 * walls and yawed boxes, whether they come from a file or from a headset's runtime. */
#pragma once

#include "common/import/pose.h"
#include "common/scene/scene.h"

enum { RECTANGLE_CORNERS = 4 };

/* A thing with several labels is the last of these that it can be. */
typedef enum {
    SURFACE_FURNITURE,
    SURFACE_OTHER, /* it lies in a wall that is there anyway */
    SURFACE_DOOR,
    SURFACE_FLOOR,
    SURFACE_WALL,
    SURFACE_CEILING,
} surface_kind;

/* Points in the world. */
typedef struct {
    vec3 *points;
    uint32_t count;
} point_list;

surface_kind surface_kind_of(const char *meta_label);

/* A wall, a door or a ceiling by any points of it, or a floor by its outline. */
void surfaces_add(scene *room, surface_kind kind, point_list points);

/* The corners, in the world, of a rectangle in the pose's XY plane. */
void surfaces_place_rectangle(const pose *pose, vec2 low, vec2 high, vec3 corners[RECTANGLE_CORNERS]);

/* A plane by its outline, the corners of the rectangle around it, or both. A floor with no outline waits in
 * `rough`, since the walls may give a better one; and so does furniture, whose volume may follow. */
void surfaces_add_plane(scene *room, scene *rough, surface_kind kind, const char label[SCENE_LABEL_SIZE],
                        point_list outline, point_list bounds);

/* From two opposite corners of a volume. False for the volume of the mesh, which is the whole room. */
bool surfaces_make_box(const char label[SCENE_LABEL_SIZE], const pose *pose, vec3 low, vec3 high,
                       scene_box *box);

/* Where no floor had an outline, makes one from the walls; and makes boxes of furniture that is only a plane.
 * Frees `rough`. */
void surfaces_finish(scene *room, scene *rough);

/* Where a scan has no ceiling, lays one on its highest wall, so that no road leads over a wall. */
void surfaces_assume_ceiling(scene *room);
