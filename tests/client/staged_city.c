#include "tests/client/staged_city.h"

#include "common/base/memory.h"

enum { FRAME_TICKS = 2 };

staged_city *staged_city_create(test_city_def def) {
    staged_city *staged = memory_new(1, sizeof *staged);
    staged->city = test_city_begin(def);
    staged->seats = staged->city->piloted = def.seats;
    staged->sight = (sight){.scene = def.scene,
                            .game = &city_game,
                            .world = staged->city->world,
                            .options = {{[CITY_OPTION_CARS] = def.cars}},
                            .state = def.seats ? (const game_state *)&staged->city->state : NULL,
                            .is_playing = true};
    staged->viewer = rigid_looking_at((vec3){0, 1.6f, 2}, (vec3){0});
    staged->view = view_create();
    staged->list = draw_list_create();
    return staged;
}

void staged_city_free(staged_city *staged) {
    test_city_free(staged->city);
    view_free(staged->view);
    draw_list_free(staged->list);
    free(staged);
}

static void describe(staged_city *staged) {
    static const char *const names[MAX_SEATS] = {"Ada", "Ben", "Chloé", "Dev", "Eli", "Femi", "Grace", "Hal"};
    sight *sight = &staged->sight;
    uint32_t tick = staged->city->state.tick;
    announcer_sight seen = {&city_game, staged->seats, sight->state, sight->state, tick, tick};
    for (sight->event_count = 0; sight->event_count < SIGHT_MAX_EVENTS; sight->event_count++) {
        if (!announcer_next(&staged->announcer, &seen, &sight->events[sight->event_count])) {
            break;
        }
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        sight->seats[seat] = (sight_seat){seats_contain(staged->seats, seat),
                                          city_game.pose(sight->world, sight->state, seat), names[seat]};
    }
}

void staged_city_play(staged_city *staged, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        if (staged->sight.state) {
            test_city_step(staged->city, FRAME_TICKS);
            describe(staged);
        }
        staged->sight.now += FRAME_TICKS * TICK_SECONDS;
        staged->sounds = (soundscape){0};
        draw_list_begin(staged->list, staged->viewer);
        view_show(staged->view, &staged->sight, staged->list, &staged->sounds);
        for (uint32_t i = 0; i < staged->sounds.cue_count; i++) {
            staged->heard[staged->sounds.cues[i].sound]++;
        }
    }
}
