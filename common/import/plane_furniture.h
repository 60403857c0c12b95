/* Furniture that a scanner gives only as a plane: the top of a table, the seat of a couch, a screen. */
#pragma once

#include "common/import/surfaces.h"

/* The thinnest upright box around a plane's points, lined up with its longest edge. */
scene_box plane_furniture_box(const char label[SCENE_LABEL_SIZE], point_list points);

/* Adds those of the boxes of `planes` that are not the top of a box that the room has. Nothing is known of
 * what holds a top up, so it is solid down to the floor, as it is when a headset gives its volume. */
void plane_furniture_add(scene *room, const scene *planes);
