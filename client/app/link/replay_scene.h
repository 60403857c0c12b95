/* The surroundings of a replay: the scene that it was played in, whatever has become of its room since. */
#pragma once

#include "client/view/shared/view_input.h"

typedef struct {
    scene bare_floor; /* for a replay that has no scene */
    uint64_t world_revision;
} replay_scene;

void replay_scene_free(replay_scene *replay_scene);

/* Gives it to a view input that shows the client's replay. Any scene that the input has is the room's, and
 * stays if it is the same one, since it may have a mesh. */
void replay_scene_show(replay_scene *replay_scene, const client *client, view_input *view_input);
