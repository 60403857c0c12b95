#include "common/games/race/race.h"

#include "common/games/defaults.h"
#include "common/games/race/driver.h"
#include "common/games/race/laps.h"
#include "common/games/race/party.h"
#include "common/games/race/step.h"
#include "common/scene/layout.h"

static const game_event_kind EVENT_KINDS[RACE_EVENT_COUNT] = {
    [RACE_EVENT_CONTACT] = {.name = "contact", .is_predicted = true},
    [RACE_EVENT_RAIL] = {.name = "rail", .is_predicted = true},
    [RACE_EVENT_RESCUE] = {.name = "rescue", .is_predicted = true},
    [RACE_EVENT_BEEP] = {.name = "beep", .is_predicted = true},
    [RACE_EVENT_LAP] = {.name = "lap"},
    [RACE_EVENT_FINISH] = {.name = "finish"},
    [RACE_EVENT_TAKEOFF] = {.name = "takeoff", .is_predicted = true},
    [RACE_EVENT_LANDING] = {.name = "landing", .is_predicted = true},
    [RACE_EVENT_FALL] = {.name = "fall", .is_predicted = true},
    [RACE_EVENT_BOOST] = {.name = "boost", .is_predicted = true},
    [RACE_EVENT_PICKUP] = {.name = "pickup", .is_predicted = true},
    [RACE_EVENT_USE] = {.name = "use", .is_predicted = true},
    [RACE_EVENT_BLOCK] = {.name = "block", .is_predicted = true},
    [RACE_EVENT_SPIN] = {.name = "spin", .is_predicted = true},
    [RACE_EVENT_HIT] = {.name = "hit"},
    [RACE_EVENT_OUT] = {.name = "out"},
};

static int32_t largest_class_in(const game_world *world) {
    return (int32_t)race_world_of(world)->largest_class;
}

static const game_option OPTIONS[RACE_OPTION_COUNT] = {
    [RACE_OPTION_CLASS] = {.name = "class",
                           .label = "Cars",
                           .most = RACE_CLASS_COUNT - 1,
                           .usual = RACE_DEFAULT_CLASS,
                           .choices = race_class_labels,
                           .shapes_world = true,
                           .most_in = largest_class_in},
    [RACE_OPTION_MODE] = {.name = "mode",
                          .label = "Mode",
                          .most = RACE_MODE_COUNT - 1,
                          .usual = RACE_MODE_PARTY,
                          .choices = race_mode_labels,
                          .is_mode = true},
};

/* Only a Knockout's winner finishes, and its laps follow from its cars. */
static bool is_contested(const game_options *options) {
    return options->values[RACE_OPTION_MODE] == RACE_MODE_KNOCKOUT;
}

static const game_card CARD = {
    .title = "Race",
    .match_name = "race",
    .world_name = "track",
    .piece_name = "car",
    .goal_name = "lap",
    .goal_plural = "laps",
    .score_label = "Laps",
    .best_label = "Best lap",
    .ranking = RANK_BY_BEST,
    .is_contested = is_contested,
    .marker_name = "checkpoint",
    .marker_help = "in the order that you want to drive them",
    .fewest_markers = 3,
    .most_markers = LAYOUT_MAX_MARKERS,
    .has_styles = true,
    .has_aids = true,
    .options = OPTIONS,
    .option_count = RACE_OPTION_COUNT,
};

static void start(const game_world *world, game_state *state, const game_setup *setup) {
    race_start(race_world_of(world), (race_state *)state, setup);
    race_party_start((race_state *)state, setup);
}

static void step(const game_world *world, game_state *state, const game_frame *frame) {
    race_step(race_world_of(world), (race_state *)state, frame);
}

static bool state_is_sound(const game_world *world, const game_state *state) {
    return race_state_is_sound(race_world_of(world), race_state_of(state)) &&
           race_party_is_sound(race_world_of(world), &race_state_of(state)->party);
}

static game_stage stage(const game_world *world, const game_state *any_state) {
    (void)world;
    const race_state *state = race_state_of(any_state);
    return stage_at(state->tick, RACE_COUNTDOWN_TICKS, state->end_tick);
}

static void standings(const game_world *world, const game_state *state, game_standing standings[MAX_SEATS]) {
    (void)world;
    race_standings(race_state_of(state), standings);
}

static game_tally tally(const game_state *any_state, int seat, int event_kind) {
    const race_state *state = race_state_of(any_state);
    const race_car *car = &state->cars[seat];
    switch (event_kind) {
    case RACE_EVENT_CONTACT:
        return car->contacts.tally;
    case RACE_EVENT_RAIL:
        return car->rail_hits.tally;
    case RACE_EVENT_RESCUE:
        return (game_tally){.count = car->rescues};
    case RACE_EVENT_BEEP:
        return car->presence == RACE_ABSENT ? (game_tally){0}
                                            : countdown_beeps(state->tick, RACE_COUNTDOWN_TICKS);
    case RACE_EVENT_LAP:
        return (game_tally){car->laps_done, (float)car->last_lap_us * 1e-6f};
    case RACE_EVENT_FINISH:
        return race_car_has_finished(state, car) ? (game_tally){1, (float)car->lap_ended_us * 1e-6f}
                                                 : (game_tally){0};
    case RACE_EVENT_TAKEOFF:
        return (game_tally){.count = state->flights[seat].takeoffs};
    case RACE_EVENT_LANDING:
        return state->flights[seat].landings;
    case RACE_EVENT_FALL:
        return (game_tally){.count = state->flights[seat].falls};
    default:
        return race_party_tally(&state->party, seat, (race_event)event_kind);
    }
}

static game_pose pose(const game_world *world, const game_state *state, int seat) {
    return race_car_pose(race_world_of(world), race_state_of(state), seat);
}

static game_input pilot(const game_world *world, const game_state *state, int seat, game_pilot *pilot) {
    return race_driver_input(race_world_of(world), race_state_of(state), seat, pilot);
}

const game race_game = {
    .name = "race",
    .rules_version = 1,
    .card = &CARD,
    .state_size = sizeof(race_state),
    .seat_count = MAX_SEATS,
    .default_goal = 3,
    .max_goal = RACE_MAX_LAPS,
    .axis_count = RACE_AXIS_COUNT,
    .axis_limits = {RACE_AXIS_LIMIT, RACE_AXIS_LIMIT, 1},
    .event_kind_count = RACE_EVENT_COUNT,
    .event_kinds = EVENT_KINDS,
    .start = start,
    .step = step,
    .fade_input = input_let_go,
    .state_is_sound = state_is_sound,
    .stage = stage,
    .standings = standings,
    .tally = tally,
    .pose = pose,
    .pilot = pilot,
    .free_world = race_world_free,
    .goal_of = race_laps_for,
};
