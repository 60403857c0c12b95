#include "common/games/maze/maze.h"

#include "common/base/memory.h"
#include "common/games/defaults.h"
#include "common/games/maze/pilot.h"
#include "common/games/maze/step.h"

static const game_event_kind EVENT_KINDS[MAZE_EVENT_COUNT] = {
    [MAZE_EVENT_BUMP] = {.name = "bump", .is_predicted = true},
    [MAZE_EVENT_BEEP] = {.name = "beep", .is_predicted = true},
    [MAZE_EVENT_COIN] = {.name = "coin"},
    [MAZE_EVENT_FINISH] = {.name = "finish"},
};

static const char *const DIFFICULTIES[MAZE_DIFFICULTY_COUNT] = {"Easy", "Medium", "Hard", "Expert"};

static const char *const SIGHTS[] = {"Lean to see", "See it all"};

static const game_option OPTIONS[] = {
    [MAZE_OPTION_DIFFICULTY] = {.name = "difficulty",
                                .label = "Difficulty",
                                .most = MAZE_DIFFICULTY_COUNT - 1,
                                .usual = MAZE_MEDIUM,
                                .choices = DIFFICULTIES,
                                .shapes_world = true},
    [MAZE_OPTION_CHILDREN] = {.name = "children",
                              .label = "Children's setting",
                              .most = 1,
                              .choices = SIGHTS},
};

static bool is_contested(const game_options *options) {
    (void)options;
    return true;
}

static const game_card CARD = {
    .title = "Maze",
    .match_name = "coin hunt",
    .world_name = "maze",
    .piece_name = "runner",
    .score_label = "Coins",
    .best_label = "Solo time",
    .ranking = RANK_BY_BEST,
    .places_by_score = true,
    .is_contested = is_contested,
    .marker_name = "corner",
    .marker_help = "diagonally opposite, on the floor or on one table",
    .fewest_markers = 2,
    .most_markers = 2,
    .keeps_markers = true,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
};

static void start(const game_world *world, game_state *state, const game_setup *setup) {
    maze_start(maze_design_of(world), (maze_state *)state, setup);
}

static void step(const game_world *world, game_state *state, const game_frame *frame) {
    maze_step(maze_design_of(world), (maze_state *)state, frame);
}

/* At once: a runner that wandered on would have to be found again. */
static game_input fade_input(game_input held) {
    (void)held;
    return (game_input){0};
}

static bool state_is_sound(const game_world *world, const game_state *state) {
    return maze_state_is_sound(maze_design_of(world), maze_state_of(state));
}

static game_stage stage(const game_world *world, const game_state *state) {
    (void)world;
    return stage_at(maze_state_of(state)->tick, MAZE_COUNTDOWN_TICKS, maze_state_of(state)->end_tick);
}

static void standings(const game_world *world, const game_state *state, game_standing standings[MAX_SEATS]) {
    (void)world;
    maze_standings(maze_state_of(state), standings);
}

static game_tally tally(const game_state *any_state, int seat, int event_kind) {
    const maze_state *state = maze_state_of(any_state);
    const maze_runner *runner = &state->runners[seat];
    switch (event_kind) {
    case MAZE_EVENT_BUMP:
        return (game_tally){.count = runner->bumps};
    case MAZE_EVENT_BEEP:
        return countdown_beeps(runner->presence == MAZE_ABSENT ? 0 : state->tick, MAZE_COUNTDOWN_TICKS);
    case MAZE_EVENT_COIN:
        return (game_tally){maze_score(state, seat), (float)runner->last_coin};
    case MAZE_EVENT_FINISH:
        return (game_tally){.count = state->coins_left == 0 && maze_runner_is_in(runner)};
    default:
        return (game_tally){0};
    }
}

static game_pose pose(const game_world *world, const game_state *state, int seat) {
    return maze_runner_pose(maze_design_of(world), &maze_state_of(state)->runners[seat]);
}

static game_input pilot(const game_world *world, const game_state *state, int seat, game_pilot *pilot) {
    return maze_pilot_input(maze_world_of(world), maze_state_of(state), seat, pilot);
}

static void free_world(game_world *world) {
    free(world);
}

const game maze_game = {
    .name = "maze",
    .rules_version = 1,
    .card = &CARD,
    .state_size = sizeof(maze_state),
    .seat_count = MAX_SEATS,
    .default_goal = 1,
    .max_goal = 1,
    .axis_count = MAZE_AXIS_COUNT,
    .axis_limits = {MAZE_AXIS_LIMIT, MAZE_AXIS_LIMIT},
    .event_kind_count = MAZE_EVENT_COUNT,
    .event_kinds = EVENT_KINDS,
    .start = start,
    .step = step,
    .fade_input = fade_input,
    .state_is_sound = state_is_sound,
    .stage = stage,
    .standings = standings,
    .tally = tally,
    .pose = pose,
    .pilot = pilot,
    .free_world = free_world,
};
