#include "client/ui/practice.h"

#include "client/ui/surfaces.h"
#include "common/base/memory.h"
#include "common/games/race/race.h"

#define HALF_LENGTH 0.85f
#define HALF_DEPTH 0.45f
#define ROAD_WIDTH 0.28f
#define AHEAD 1.45f
#define ASIDE (-14 * DEGREE) /* the menu is on the other side */
#define BELOW_EYES 0.8f
#define FLOOR_HALF_SIZE 3.0f
#define LEFT_BEHIND 3.5f
#define SECONDS_TO_RESTART 3.0f

enum { POINTS = 48, GATES = 2, LAPS = 5, SEAT = 0 };

/* Squarer than an ellipse, so that it has two straights. The near one is level, and holds the grid. */
static track_point point_at(rigid place, float angle) {
    float along = sinf(angle) * (1.0f + 0.1f * cosf(angle) * cosf(angle));
    float depth = cosf(angle) * (1.0f + 0.3f * sinf(angle) * sinf(angle));
    float far = float_max(-cosf(angle), 0.0f);
    vec3 position = {HALF_LENGTH * along, 0.1f * far * far * far, HALF_DEPTH * depth};
    return (track_point){
        .position = rigid_apply(place, position), .width = ROAD_WIDTH, .bank = -0.25f * powf(sinf(angle), 8)};
}

static void start_race(practice *practice) {
    free(practice->state);
    practice->state = memory_new(1, race_game.state_size);
    race_game.start(practice->world, practice->state, &(game_setup){.seats = 1U << SEAT, .goal = LAPS});
    while (race_game.stage(practice->world, practice->state) == STAGE_COUNTDOWN) {
        race_game.step(practice->world, practice->state, &(game_frame){0});
    }
    announcer_skip(&practice->announcer, &race_game, 1U << SEAT, practice->state);
    practice->before = race_game.pose(practice->world, practice->state, SEAT);
    practice->seconds_over = 0.0f;
}

void practice_stop(practice *practice) {
    if (practice->world) {
        race_game.free_world(practice->world);
    }
    free(practice->state);
    scene_free(&practice->floor);
    practice->world = NULL;
    practice->state = NULL;
}

static rigid choose_place(practice *practice, const frame *frame) {
    if (!frame->is_headset) {
        return rigid_at((vec3){0.0f, 0.04f, 0.0f});
    }
    rigid head = frame->input->headset.head;
    vec3 direction = quat_rotate(quat_about(VEC3_UP, ASIDE), level_forward(head));
    practice->tracked_middle = vec3_add_scaled(head.position, AHEAD, direction);
    practice->tracked_middle.y = float_max(head.position.y - BELOW_EYES, frame_floor_y(frame) + 0.04f);
    practice->middle = frame_to_scene(frame, practice->tracked_middle);
    vec3 foot = practice->middle;
    foot.y -= practice->tracked_middle.y - frame_floor_y(frame);
    practice->floor = scene_of_bare_floor(foot, FLOOR_HALF_SIZE);
    return rigid_facing(practice->middle, frame_to_scene(frame, head.position));
}

static void lay_track(practice *practice, const frame *frame) {
    practice_stop(practice);
    rigid place = choose_place(practice, frame);
    track_point points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        points[i] = point_at(place, 2 * PI * (float)(i + 2) / POINTS);
    }
    const track track = {
        .points = points, .point_count = POINTS, .gates = {0, POINTS / 2}, .gate_count = GATES};
    race_handling handling = race_default_handling();
    practice->world = race_world_create(&track, &handling);
    practice->revision++;
    start_race(practice);
}

/* For a new guest, one who has walked off, or a scene whose frame has jumped. */
static bool is_out_of_place(const practice *practice, const frame *frame) {
    const headset_input *headset = &frame->input->headset;
    return frame->is_headset &&
           ((headset->is_worn && !practice->was_worn) || headset->has_origin_moved ||
            vec3_distance(headset->head.position, practice->tracked_middle) > LEFT_BEHIND ||
            vec3_distance(frame_to_scene(frame, practice->tracked_middle), practice->middle) > 0.2f);
}

static void step(practice *practice, const frame *frame, game_input controls) {
    practice->ticks_owed += frame->elapsed * TICKS_PER_SECOND;
    int ticks = (int)practice->ticks_owed;
    practice->ticks_owed -= (float)ticks;
    for (int i = 0; i < ticks; i++) {
        practice->before = race_game.pose(practice->world, practice->state, SEAT);
        race_game.step(practice->world, practice->state, &(game_frame){.inputs[SEAT] = controls});
    }
    if (race_game.stage(practice->world, practice->state) == STAGE_OVER) {
        practice->seconds_over += frame->elapsed;
    }
    if (practice->seconds_over > SECONDS_TO_RESTART) {
        start_race(practice);
    }
}

static void take_events(practice *practice, sight *sight) {
    uint32_t tick = race_state_of(practice->state)->tick;
    const announcer_sight seen = {&race_game, 1U << SEAT, practice->state, practice->state, tick, tick};
    while (sight->event_count < SIGHT_MAX_EVENTS &&
           announcer_next(&practice->announcer, &seen, &sight->events[sight->event_count])) {
        sight->event_count++;
    }
}

void practice_update(practice *practice, const frame *frame, game_input controls, sight *sight) {
    if (!practice->world || is_out_of_place(practice, frame)) {
        lay_track(practice, frame);
    }
    practice->was_worn = frame->input->headset.is_worn;
    step(practice, frame, controls);
    game_pose pose = race_game.pose(practice->world, practice->state, SEAT);
    sight->scene = frame->is_headset ? &practice->floor : NULL;
    sight->scene_revision = practice->revision;
    sight->game = &race_game;
    sight->world = practice->world;
    sight->world_revision = practice->revision;
    sight->state = practice->state;
    sight->own_seat = SEAT;
    sight->seats[SEAT] =
        (sight_seat){true, pose_between(practice->before, pose, practice->ticks_owed), "You"};
    take_events(practice, sight);
}
