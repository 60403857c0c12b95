/* All that is around a game: the scene as a model on a backdrop, or as what hides things in passthrough. With
 * no scene there is an open floor at height 0. A zeroed environment is ready. */
#pragma once

#include "client/view/environment/cutaway.h"

typedef struct {
    bool is_built, has_scene;
    uint64_t revision;
    surroundings surroundings;

    mesh floor, things; /* furniture, or the occluder */
    mesh backdrop;
    cutaway cutaway;
    terrain terrain; /* of whichever of these are drawn */
} environment;

void environment_free(environment *environment);

/* True when it has had to build, and so the terrain is new. */
bool environment_update(environment *environment, const view_input *view_input);

void environment_show(environment *environment, const view_frame *frame);
