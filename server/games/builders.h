/* How each game's world is made from a scan and the markers that players placed in it. */
#pragma once

#include <cjson/cJSON.h>

#include "common/games/game.h"
#include "server/spaces/scan.h"

typedef struct {
    prepared_scene *place;
    layout layout;
    game_options options;

    /* For a preview, which stays as close as it can to the world before it; otherwise NULL. */
    const game_world *previous;
    layout previous_layout;
} build_request;

typedef struct {
    const game *game;

    /* Runs on a worker. Returns the world and the layout that it really has, or NULL and a refusal. */
    game_world *(*build)(const build_request *request, layout *built, layout_refusal *refusal);

    /* Whether a world that the request's layout gave earlier, in this scene or another, is valid here. It is
     * then kept, and with it its records. NULL for a game whose worlds follow from the layout alone. */
    bool (*can_keep)(const build_request *request, const game_world *world);

    /* One of sketch.h; NULL for a game that has no place on the floor plan. */
    void (*sketch)(const game_world *world, cJSON *ribbons);
} world_builder;

/* NULL for a game that this server can replay but does not host. */
const world_builder *builder_for(const game *game);
