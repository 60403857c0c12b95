/* How each game's world is made from a scene and the markers that players placed in it. Each game's folder
 * has a builder.c, which defines NAME_builder. */
#pragma once

#include <cjson/cJSON.h>

#include "common/games/registry/games.h"
#include "common/scene/layout.h"
#include "common/scene/scene.h"

typedef struct {
    const scene *scene;
    const void *prepared; /* by the builder's `prepare` */
    layout layout;
    bool needs_every_marker; /* a world that left one out would be of no use */
    game_options options;

    /* For a preview, which stays as close as it can to the world before it; otherwise NULL. */
    const game_world *previous;
    layout previous_layout;

    /* For a game with `find_spots`: how many play, and where they stand, which the builder brings up to date.
     */
    uint32_t players;
    driver_spots *spots; /* or NULL */
} build_request;

/* All but `skipped`, `unmet`, `read_options`, `sketch` and `name_parts` run on workers, and all but `build`
 * may be NULL. */
typedef struct {
    /* What the game works out once for a scene, which must outlive it. NULL if it refuses the scene. */
    void *(*prepare)(const scene *scene, reason *why);
    void (*free_prepared)(void *prepared);

    /* A quick guess at whether that would take more than a few tens of megabytes. */
    bool (*is_bulky)(const scene *scene);

    /* Returns the world and the layout that it really has, or NULL and a refusal. */
    game_world *(*build)(const build_request *request, layout *built, layout_refusal *refusal);

    /* Whether a world that the request's layout gave earlier, in this scene or another, is valid here. It is
     * then kept, and with it its records. */
    bool (*can_keep)(const build_request *request, const game_world *world);

    /* Fills in the request's spots for a world that is not being built. */
    void (*find_spots)(const build_request *request, const game_world *world);

    /* A bit for each marker that a world leaves out, of the layout that its build returned. */
    uint32_t (*skipped)(const game_world *world, const layout *layout);

    /* Likewise, for each that it passes without the stunt that was wished for there. */
    uint32_t (*unmet)(const game_world *world, const layout *layout);

    /* Corrects those options that a world tells of itself. */
    void (*read_options)(const game_world *world, game_options *options);

    /* Adds the world's ribbons, for the console's floor plan. */
    void (*sketch)(const game_world *world, cJSON *ribbons);

    /* Adds what each point of the first ribbon is part of, if any of it is special. */
    void (*name_parts)(const game_world *world, cJSON *parts);
} world_builder;

#define DECLARE_BUILDER(name) extern const world_builder name##_builder;
EACH_GAME(DECLARE_BUILDER)
#undef DECLARE_BUILDER

const world_builder *builder_for(const game *game);

/* Whether any game finds it so. */
bool builders_find_bulky(const scene *scene);
