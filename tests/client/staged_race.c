#include "tests/client/staged_race.h"

#include "common/base/memory.h"
#include "common/base/text.h"

static const char *const NAMES[MAX_SEATS] = {
    "Ada", "Björn", "Chloé", "Дмитрий", "Ελένη", "Femi", "Grace the Magnificent", "Hồng"};

static void describe(staged_race *staged) {
    sight *sight = &staged->sight;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (seats_contain(staged->seats, seat)) {
            sight->seats[seat] =
                (sight_seat){true, race_game.pose(sight->world, sight->state, seat), NAMES[seat]};
        }
    }
    uint32_t tick = staged->race.state.tick;
    announcer_sight seen = {&race_game, staged->seats, sight->state, sight->state, tick, tick};
    while (sight->event_count < SIGHT_MAX_EVENTS &&
           announcer_next(&staged->announcer, &seen, &sight->events[sight->event_count])) {
        sight->event_count++;
    }
}

staged_race *staged_race_create(test_race_definition definition) {
    staged_race *staged = memory_new(1, sizeof *staged);
    staged->race = test_race_begin(definition);
    staged->seats = definition.seats > 0 ? definition.seats : 1;
    staged->sight = (sight){.game = &race_game,
                            .world = staged->race.world,
                            .state = (const game_state *)&staged->race.state,
                            .is_playing = true};
    staged->viewer = rigid_looking_at((vec3){0, 1.6f, 2.5f}, (vec3){0});
    staged->view = view_create();
    staged->list = draw_list_create();
    announcer_skip(&staged->announcer, &race_game, staged->seats, staged->sight.state);
    describe(staged);
    return staged;
}

void staged_race_free(staged_race *staged) {
    test_race_free(&staged->race);
    view_free(staged->view);
    draw_list_free(staged->list);
    free(staged);
}

void staged_race_show(staged_race *staged) {
    staged->sight.now += STAGED_FRAME_TICKS * TICK_SECONDS;
    staged->sounds = (soundscape){0};
    draw_list_begin(staged->list, staged->viewer);
    view_show(staged->view, &staged->sight, staged->list, &staged->sounds);
    staged->sight.event_count = 0;
}

void staged_race_play(staged_race *staged, int frames, uint32_t piloted) {
    for (int frame = 0; frame < frames; frame++) {
        for (int tick = 0; tick < STAGED_FRAME_TICKS; tick++) {
            test_race_pilot(&staged->race, piloted);
            test_race_step(&staged->race, 1);
        }
        describe(staged);
        staged_race_show(staged);
    }
}

void staged_race_finish(staged_race *staged) {
    test_race_finish(&staged->race, staged->seats);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        entrant *entrant = &staged->entrants[seat];
        entrant->plays = seats_contain(staged->seats, seat);
        entrant->standing = test_race_standing(&staged->race, seat);
        text_copy(entrant->name, sizeof entrant->name, NAMES[seat]);
    }
    staged->sight.result = staged->entrants;
    describe(staged);
    staged_race_show(staged);
}
