#include "tests/client/staged_city.h"

#include "common/base/memory.h"

enum { FRAME_TICKS = 2 };

staged_city *staged_city_create(test_city_def def) {
    staged_city *staged = memory_new(1, sizeof *staged);
    staged->city = test_city_begin(def);
    staged->seats = staged->city->piloted = def.seats;
    staged->view_input = (view_input){.scene = def.scene,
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
    view_input *view_input = &staged->view_input;
    uint32_t tick = staged->city->state.tick;
    event_states seen = {&city_game, staged->seats, view_input->state, view_input->state, tick, tick};
    for (view_input->event_count = 0; view_input->event_count < VIEW_INPUT_MAX_EVENTS;
         view_input->event_count++) {
        if (!event_tracker_next(&staged->event_tracker, &seen,
                                &view_input->events[view_input->event_count])) {
            break;
        }
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        view_input->seats[seat] =
            (view_input_seat){seats_contain(staged->seats, seat),
                              city_game.pose(view_input->world, view_input->state, seat), names[seat]};
    }
}

void staged_city_play(staged_city *staged, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        if (staged->view_input.state) {
            test_city_step(staged->city, FRAME_TICKS);
            describe(staged);
        }
        staged->view_input.now += FRAME_TICKS * TICK_SECONDS;
        staged->sounds = (soundscape){0};
        draw_list_begin(staged->list, staged->viewer);
        view_show(staged->view, &staged->view_input, staged->list, &staged->sounds);
        for (uint32_t i = 0; i < staged->sounds.cue_count; i++) {
            staged->heard[staged->sounds.cues[i].sound]++;
        }
    }
}
