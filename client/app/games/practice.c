#include "client/app/games/practice.h"

#include "client/app/editor/surfaces.h"
#include "client/app/games/game_ui.h"
#include "common/base/memory.h"

#define AHEAD 1.45f
#define ASIDE (-14 * DEGREE) /* the menu is on the other side */
#define BELOW_EYES 0.8f
#define FLOOR_HALF_SIZE 3.0f
#define LEFT_BEHIND 3.5f
#define SECONDS_TO_RESTART 3.0f

enum { SEAT = 0 };

static void remember_poses(practice *practice) {
    practice->before = practice->game->pose(practice->world, practice->state, SEAT);
    for (int prop = 0; prop < practice->game->prop_count; prop++) {
        practice->props_before[prop] = practice->game->prop_pose(practice->world, practice->state, prop);
    }
}

static void start_match(practice *practice) {
    free(practice->state);
    practice->state = memory_new(1, practice->game->state_size);
    practice->game->start(practice->world, practice->state,
                          &(game_setup){.seats = 1U << SEAT,
                                        .goal = game_ui_for(practice->game)->practice.goal,
                                        .seed = practice->tick,
                                        .options = card_default_options(practice->game->card)});
    while (practice->game->stage(practice->world, practice->state) == STAGE_COUNTDOWN) {
        practice->game->step(practice->world, practice->state, &(game_frame){0});
    }
    event_tracker_skip(&practice->event_tracker, practice->game, 1U << SEAT, practice->state);
    remember_poses(practice);
    practice->seconds_over = 0.0f;
}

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
    free(practice->state);
    scene_free(&practice->floor);
    practice->world = NULL;
    practice->state = NULL;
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
    start_match(practice);
}

/* For a new guest, one who has walked off, or a scene whose frame has jumped. */
static bool is_out_of_place(const practice *practice, const app_frame *frame) {
    const headset_input *headset = &frame->input->headset;
    return frame->is_headset && !game_ui_for(practice->game)->standing_pose &&
           ((headset->is_worn && !practice->was_worn) || headset->has_origin_moved ||
            vec3_distance(headset->head.position, practice->tracked_middle) > LEFT_BEHIND ||
            vec3_distance(app_frame_to_scene(frame, practice->tracked_middle), practice->middle) > 0.2f);
}

static void step(practice *practice, const app_frame *frame, game_input controls) {
    practice->ticks_owed += frame->elapsed * TICKS_PER_SECOND;
    int ticks = (int)practice->ticks_owed;
    practice->ticks_owed -= (float)ticks;
    for (int i = 0; i < ticks; i++) {
        float share =
            1.0f - ((float)(ticks - 1 - i) + practice->ticks_owed) / (frame->elapsed * TICKS_PER_SECOND);
        game_frame next = {.inputs[SEAT] =
                               input_between(practice->game, &practice->controls, &controls, share)};
        frame_add_claim(&next, practice->game, practice->world, practice->state, SEAT);
        remember_poses(practice);
        practice->game->step(practice->world, practice->state, &next);
        practice->tick++;
    }
    practice->controls = controls;
    if (practice->game->stage(practice->world, practice->state) == STAGE_OVER) {
        practice->seconds_over += frame->elapsed;
    }
    if (practice->seconds_over > SECONDS_TO_RESTART) {
        start_match(practice);
    }
}

static void take_events(practice *practice, view_input *view_input) {
    uint32_t tick = practice->tick;
    const event_states seen = {practice->game, 1U << SEAT, practice->state, practice->state, tick, tick};
    while (
        view_input->event_count < VIEW_INPUT_MAX_EVENTS &&
        event_tracker_next(&practice->event_tracker, &seen, &view_input->events[view_input->event_count])) {
        view_input->event_count++;
    }
}

void practice_update(practice *practice, const app_frame *frame, game_input controls,
                     view_input *view_input) {
    if (!practice->world || is_out_of_place(practice, frame)) {
        lay_world(practice, frame);
        practice->controls = controls;
    }
    practice->was_worn = frame->input->headset.is_worn;
    step(practice, frame, controls);
    game_pose pose = practice->game->pose(practice->world, practice->state, SEAT);
    view_input->scene = frame->is_headset ? &practice->floor : NULL;
    view_input->scene_revision = practice->revision;
    view_input->game = practice->game;
    view_input->world = practice->world;
    view_input->world_revision = practice->revision;
    view_input->state = practice->state;
    view_input->own_seat = SEAT;
    view_input->is_playing = true;
    view_input->seats[SEAT] =
        (view_input_seat){true, pose_between(practice->before, pose, practice->ticks_owed), "You"};
    for (int prop = 0; prop < practice->game->prop_count; prop++) {
        game_pose after = practice->game->prop_pose(practice->world, practice->state, prop);
        view_input->props[prop] = pose_between(practice->props_before[prop], after, practice->ticks_owed);
    }
    take_events(practice, view_input);
}
