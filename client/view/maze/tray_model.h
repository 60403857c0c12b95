/* The maze as a toy: a chequered tray, which gives no wall away, and the walls that stand on it. */
#pragma once

#include "client/view/draw/mesh.h"
#include "client/view/shared/game_view.h"
#include "common/games/maze/world.h"

/* Both are in the maze's own frame: x east, y up and z south, in metres from its corner. */
typedef struct {
    mesh tray, walls;
    rigid pose; /* of the tray's top */
} tray_model;

/* How far the tray's top is above the area, and so above every pose of the game's. */
float tray_height(const maze_design *design);

void tray_model_build(tray_model *model, const maze_design *design);
void tray_model_free(tray_model *model);

/* As the walls are hidden, from 0 to 1, they fade and sink into the tray. */
void tray_model_show(const tray_model *model, float walls_hidden, const view_frame *frame);
