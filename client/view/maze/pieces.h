/* The runners and the coins. Their meshes are made for a cell of one unit, and scaled to the maze. */
#pragma once

#include "client/view/draw/mesh.h"
#include "client/view/shared/game_view.h"

#define RUNNER_HEIGHT 0.95f /* in cells, to the top of its bobble */
#define COIN_HEIGHT 0.4f    /* of its middle */

typedef struct {
    mesh body, eyes, foot, crown, coin;
} piece_models;

typedef struct {
    game_pose pose;
    float scale;
    color paint;  /* see-through by its alpha */
    float stride; /* radians of the walk */
    float pace;   /* from 0 to 1 */
    float squash; /* from 0 to 1, against a wall */
    float hop;    /* in cells */
    bool is_blinking, has_crown;
} runner_look;

typedef struct {
    vec3 position; /* on the tray */
    float scale;
    float spin, lift; /* radians from facing the viewer, and cells */
    float opacity;
} coin_look;

void piece_models_build(piece_models *models);
void piece_models_free(piece_models *models);

void runner_show(const piece_models *models, const runner_look *look, draw_list *list);
void coin_show(const piece_models *models, const coin_look *look, draw_list *list);
