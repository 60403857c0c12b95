#include "common/games/city/city.h"

#include "common/base/memory.h"
#include "common/games/city/contact.h"
#include "common/games/city/deliveries.h"
#include "common/games/city/driver.h"
#include "common/games/city/population.h"
#include "common/games/city/traffic.h"
#include "common/games/defaults.h"

static const game_event_kind EVENT_KINDS[CITY_EVENT_COUNT] = {
    [CITY_EVENT_BUMP] = {.name = "bump", .is_predicted = true},
    [CITY_EVENT_BEEP] = {.name = "beep", .is_predicted = true},
    [CITY_EVENT_COLLISION] = {.name = "collision"},
    [CITY_EVENT_STOP_RUN] = {.name = "stop sign run"},
    [CITY_EVENT_LIGHT_RUN] = {.name = "red light run"},
    [CITY_EVENT_DELIVERY] = {.name = "delivery"},
    [CITY_EVENT_FINISH] = {.name = "finish"},
};

static int32_t most_cars_in(const game_world *world) {
    return (int32_t)city_world_of(world)->capacity;
}

static const game_option OPTIONS[CITY_OPTION_COUNT] = {
    [CITY_OPTION_CARS] = {.name = "cars",
                          .label = "Cars",
                          .most = CITY_MAX_CARS,
                          .usual = 80,
                          .stride = 20,
                          .is_level = true,
                          .most_in = most_cars_in},
};

static const game_action ACTIONS[] = {{"scatter", "Scatter"}};

static const game_card CARD = {
    .title = "City",
    .match_name = "round",
    .world_name = "town",
    .piece_name = "van",
    .goal_name = "delivery",
    .goal_plural = "deliveries",
    .score_label = "Deliveries",
    .best_label = "Best delivery",
    .ranking = RANK_BY_TIME,
    .options = OPTIONS,
    .option_count = CITY_OPTION_COUNT,
    .actions = ACTIONS,
    .action_count = COUNT_OF(ACTIONS),
};

static void want_cars(const city_world *world, city_state *state, int32_t count) {
    state->wanted_cars = (uint32_t)int_clamp(count, 0, (int)world->capacity);
}

static void start(const game_world *any_world, game_state *any_state, const game_setup *setup) {
    const city_world *world = city_world_of(any_world);
    city_state *state = (city_state *)any_state;
    state->goal = setup->goal;
    state->rng = rng_seeded(setup->seed);
    city_round_start(world, state, setup->seats);
    want_cars(world, state, setup->options.values[CITY_OPTION_CARS]);
    city_scatter(world, state);
}

static void obey(const city_world *world, city_state *state, game_command command) {
    city_van *van = &state->vans[command.seat % MAX_SEATS];
    if (command.kind == COMMAND_PAUSE || command.kind == COMMAND_RESUME) {
        state->paused = command.kind == COMMAND_PAUSE;
    } else if (command.kind == COMMAND_OPTION && command.seat == CITY_OPTION_CARS) {
        want_cars(world, state, command.value);
    } else if (command.kind == CITY_COMMAND_SCATTER && !state->paused) {
        state->scatters++;
        city_scatter(world, state);
    } else if (command.kind <= COMMAND_LEAVE && city_van_is_in_town(van)) {
        static const city_presence after[] = {
            [COMMAND_JOIN] = VAN_PRESENT, [COMMAND_DROP] = VAN_DROPPED, [COMMAND_LEAVE] = VAN_LEFT};
        van->presence = after[command.kind];
    }
}

static city_controls controls_of(const city_state *state, const city_van *van, game_input input) {
    if (van->presence != VAN_PRESENT || city_van_has_finished(state, van)) {
        return (city_controls){0};
    }
    return (city_controls){float_clamp((float)input.axes[CITY_AXIS_STEER] / CITY_AXIS_LIMIT, -1, 1),
                           float_clamp((float)input.axes[CITY_AXIS_THROTTLE] / CITY_AXIS_LIMIT, -1, 1)};
}

/* Vans are judged last, where the kerbs and each other have left them. */
static void move_vans(const city_world *world, city_state *state, const game_frame *frame) {
    int tiles_before[MAX_SEATS];
    bool has_vans = false;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        city_van *van = &state->vans[seat];
        tiles_before[seat] = city_tile_at(&world->plan, van->place.position);
        if (city_van_is_in_town(van)) {
            city_van_drive(world, van, controls_of(state, van, frame->inputs[seat]));
            has_vans = true;
        }
    }
    if (has_vans) {
        city_contacts_resolve(world, state);
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (city_van_is_in_town(&state->vans[seat])) {
            city_round_judge(world, state, &state->vans[seat], tiles_before[seat]);
        }
    }
}

static void step(const game_world *any_world, game_state *any_state, const game_frame *frame) {
    const city_world *world = city_world_of(any_world);
    city_state *state = (city_state *)any_state;
    if (state->tick >= state->end_tick) {
        return;
    }
    for (uint32_t i = 0; i < frame->command_count && i < FRAME_MAX_COMMANDS; i++) {
        obey(world, state, frame->commands[i]);
    }
    if (!state->paused) {
        state->tick++;
        city_traffic_step(world, state);
        if (state->tick > CITY_COUNTDOWN_TICKS) {
            move_vans(world, state, frame);
        }
    }
    city_round_end_if_decided(state);
}

static bool state_is_sound(const game_world *world, const game_state *state) {
    return city_state_is_sound(city_world_of(world), city_state_of(state));
}

static game_stage stage(const game_world *world, const game_state *state) {
    (void)world;
    return stage_at(city_state_of(state)->tick, CITY_COUNTDOWN_TICKS, city_state_of(state)->end_tick);
}

static void standings(const game_world *world, const game_state *state, game_standing standings[MAX_SEATS]) {
    city_standings(city_world_of(world), city_state_of(state), standings);
}

static game_tally tally(const game_state *any_state, int seat, int event_kind) {
    const city_state *state = city_state_of(any_state);
    const city_van *van = &state->vans[seat];
    switch (event_kind) {
    case CITY_EVENT_BUMP:
        return van->bumps;
    case CITY_EVENT_BEEP:
        return van->presence == VAN_ABSENT ? (game_tally){0}
                                           : countdown_beeps(state->tick, CITY_COUNTDOWN_TICKS);
    case CITY_EVENT_COLLISION:
        return (game_tally){.count = van->collisions};
    case CITY_EVENT_STOP_RUN:
        return (game_tally){.count = van->stops_run};
    case CITY_EVENT_LIGHT_RUN:
        return (game_tally){.count = van->lights_run};
    case CITY_EVENT_DELIVERY:
        return (game_tally){.count = van->deliveries};
    case CITY_EVENT_FINISH:
        return (game_tally){.count = city_van_has_finished(state, van)};
    default:
        return (game_tally){0};
    }
}

static game_pose pose(const game_world *world, const game_state *state, int seat) {
    return city_pose_of(&city_world_of(world)->plan, city_state_of(state)->vans[seat].place);
}

static int16_t axis_of(float share) {
    return (int16_t)floorf(float_clamp(share, -1, 1) * CITY_AXIS_LIMIT + 0.5f);
}

game_input city_input_of(city_controls controls) {
    return (game_input){
        {[CITY_AXIS_STEER] = axis_of(controls.steer), [CITY_AXIS_THROTTLE] = axis_of(controls.throttle)}};
}

static game_input pilot(const game_world *world, const game_state *state, int seat, game_pilot *pilot) {
    return city_input_of(city_driver_controls(city_world_of(world), city_state_of(state), seat, pilot));
}

const game city_game = {
    .name = "city",
    .rules_version = 1,
    .card = &CARD,
    .state_size = sizeof(city_state),
    .seat_count = MAX_SEATS,
    .default_goal = 4,
    .max_goal = CITY_MAX_DELIVERIES,
    .axis_count = CITY_AXIS_COUNT,
    .axis_limits = {CITY_AXIS_LIMIT, CITY_AXIS_LIMIT},
    .event_kind_count = CITY_EVENT_COUNT,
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
    .free_world = city_world_free,
};
