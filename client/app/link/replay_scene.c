#include "client/app/link/replay_scene.h"

#include "client/app/games/game_ui.h"
#include "common/base/hash.h"
#include "common/base/memory.h"

#define FLOOR_MARGIN 0.8f
#define FLOOR_GAP 0.01f /* under the world's lowest point, which may be a little above its true lowest */

void replay_scene_free(replay_scene *replay_scene) {
    scene_free(&replay_scene->bare_floor);
}

/* A scan's floor can be at any height and far from the origin, so this one is laid under the world. */
static void lay_bare_floor(scene *floor, const view_input *view_input) {
    vec3 points[GAME_UI_MAX_OUTLINE] = {0};
    uint32_t count = game_ui_for(view_input->game)->outline(view_input->world, points);
    vec3 low = points[0], high = points[0];
    for (uint32_t i = 1; i < count; i++) {
        vec3 point = points[i];
        low = (vec3){float_min(low.x, point.x), float_min(low.y, point.y), float_min(low.z, point.z)};
        high = (vec3){float_max(high.x, point.x), float_max(high.y, point.y), float_max(high.z, point.z)};
    }
    float left = low.x - FLOOR_MARGIN, right = high.x + FLOOR_MARGIN;
    float back = low.z - FLOOR_MARGIN, front = high.z + FLOOR_MARGIN;
    const vec2 corners[] = {{left, back}, {right, back}, {right, front}, {left, front}};
    scene_free(floor);
    scene_add_floor(floor, low.y - FLOOR_GAP, corners, COUNT_OF(corners));
}

void replay_scene_show(replay_scene *replay_scene, const client *client, view_input *view_input) {
    if (view_input->scene && client_replay_is_here(client)) {
        return;
    }
    view_input->scene_revision = view_input->world_revision;
    /* In passthrough a scene only hides things, and one that is not there would cut holes in the game. */
    if (view_input->game->card->is_virtual || view_input->surroundings == SURROUNDINGS_PASSTHROUGH) {
        view_input->scene = NULL;
    } else if (client->replay_scene.floor_count > 0) {
        view_input->scene = &client->replay_scene;
        view_input->scene_revision = hash_bytes(&client->replay_outline_id, sizeof(content_id));
    } else {
        if (replay_scene->bare_floor.floor_count == 0 ||
            replay_scene->world_revision != view_input->world_revision) {
            lay_bare_floor(&replay_scene->bare_floor, view_input);
            replay_scene->world_revision = view_input->world_revision;
        }
        view_input->scene = &replay_scene->bare_floor;
    }
}
