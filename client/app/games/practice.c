#include "client/app/games/practice.h"

#include "client/app/editor/surfaces.h"
#include "client/app/games/game_ui.h"

#define AHEAD 1.45f
#define ASIDE (-14 * DEGREE) /* the menu is on the other side */
#define BELOW_EYES 0.8f
#define FLOOR_HALF_SIZE 3.0f
#define LEFT_BEHIND 3.5f

void practice_choose(practice *practice, const game *game) {
    if (game && game != practice->game && game_ui_for(game)->practice.lay) {
        practice_stop(practice);
        practice->game = game;
    }
}

void practice_stop(practice *practice) {
    if (practice->world) {
        practice->game->free_world(practice->world);
    }
    solo_match_stop(&practice->match);
    scene_free(&practice->floor);
    practice->world = NULL;
}

static rigid choose_place(practice *practice, const app_frame *frame) {
    if (!frame->is_headset) {
        return rigid_at((vec3){0.0f, 0.04f, 0.0f});
    }
    rigid head = frame->input->headset.head;
    vec3 direction = quat_rotate(quat_about(VEC3_UP, ASIDE), level_forward(head));
    practice->tracked_middle = vec3_add_scaled(head.position, AHEAD, direction);
    practice->tracked_middle.y = float_max(head.position.y - BELOW_EYES, app_frame_floor_y(frame) + 0.04f);
    practice->middle = app_frame_to_scene(frame, practice->tracked_middle);
    vec3 foot = practice->middle;
    foot.y -= practice->tracked_middle.y - app_frame_floor_y(frame);
    practice->floor = scene_of_bare_floor(foot, FLOOR_HALF_SIZE);
    return rigid_facing(practice->middle, app_frame_to_scene(frame, head.position));
}

static void lay_world(practice *practice, const app_frame *frame) {
    practice_stop(practice);
    rigid place = choose_place(practice, frame);
    practice->world = game_ui_for(practice->game)->practice.lay(place);
    practice->revision++;
}

/* For a new guest, one who has walked off, or a scene whose frame has jumped. */
static bool is_out_of_place(const practice *practice, const app_frame *frame) {
    const headset_input *headset = &frame->input->headset;
    return frame->is_headset && !game_ui_for(practice->game)->standing_pose &&
           ((headset->is_worn && !practice->was_worn) || headset->has_origin_moved ||
            vec3_distance(headset->head.position, practice->tracked_middle) > LEFT_BEHIND ||
            vec3_distance(app_frame_to_scene(frame, practice->tracked_middle), practice->middle) > 0.2f);
}

void practice_update(practice *practice, const app_frame *frame, const solo_player *player,
                     view_input *view_input) {
    if (!practice->world || is_out_of_place(practice, frame)) {
        lay_world(practice, frame);
    }
    practice->was_worn = frame->input->headset.is_worn;
    view_input->scene = frame->is_headset ? &practice->floor : NULL;
    view_input->scene_revision = practice->revision;
    view_input->game = practice->game;
    view_input->world = practice->world;
    view_input->world_revision = practice->revision;
    view_input->options = card_default_options(practice->game->card);
    solo_match_update(&practice->match, game_ui_for(practice->game)->practice.goal, player, frame->elapsed,
                      view_input);
}
