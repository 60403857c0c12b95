#include "tests/fuzz/samples.h"

#include "client/view/view.h"
#include "proto/stored/frame_codec.h"
#include "proto/stored/replay.h"
#include "proto/stored/world_codec.h"
#include "server/games/builder.h"
#include "tests/support/sample_scene.h"

enum { MAX_GAMES = 16, TICKS_INTO_PLAY = 6 * TICKS_PER_SECOND, REPLAY_TICKS = 20 };

static fuzz_sample samples[MAX_GAMES];
static view *shared_view;
static draw_list *shared_list;

size_t fuzz_game_count(void) {
    size_t count = 1;
    while (game_at(count)) {
        count++;
    }
    return count;
}

game_state *fuzz_start(const game *game, const game_world *world) {
    game_state *state = memory_new(1, game->state_size);
    game->start(
        world, state,
        &(game_setup){
            .seats = 3, .goal = game->default_goal, .seed = 1, .options = card_default_options(game->card)});
    return state;
}

game_frame fuzz_next_frame(const game *game, const game_world *world, const game_state *state) {
    game_standing standings[MAX_SEATS] = {0};
    game->standings(world, state, standings);
    game_frame frame = {0};
    for (int seat = 0; seat < game->seat_count; seat++) {
        if (standings[seat].place != 0) {
            game_pilot pilot = {.skill = SKILL_ACE, .rng = rng_seeded(1)};
            frame.inputs[seat] = input_limited(game, game->pilot(world, state, seat, &pilot));
            frame_add_claim(&frame, game, world, state, seat);
        }
    }
    return frame;
}

game_world *fuzz_build(const game *game, const scene *scene, const layout *wanted, layout_refusal *refusal) {
    const world_builder *builder = builder_for(game);
    void *prepared = builder->prepare ? builder->prepare(scene, &refusal->why) : NULL;
    if (builder->prepare && !prepared) {
        return NULL;
    }
    const build_request request = {
        .scene = scene, .prepared = prepared, .layout = *wanted, .options = card_default_options(game->card)};
    game_world *world = builder->build(&request, &(layout){0}, refusal);
    if (prepared) {
        builder->free_prepared(prepared);
    }
    return world;
}

static void make_sample(fuzz_sample *sample) {
    const game *game = sample->game;
    scene scene = sample_scene(1, 1);
    layout_refusal refusal;
    sample->world = fuzz_build(game, &scene, &(layout){.seed = 1}, &refusal);
    require(sample->world, "%s: %s", game->name, refusal.why.text);
    scene_free(&scene);
    world_encode(game, sample->world, &sample->world_bytes);
    sample->state = fuzz_start(game, sample->world);
    for (int tick = 0; tick < TICKS_INTO_PLAY; tick++) {
        game_frame frame = fuzz_next_frame(game, sample->world, sample->state);
        game->step(sample->world, sample->state, &frame);
    }
}

const fuzz_sample *fuzz_sample_of(size_t number) {
    size_t index = number % fuzz_game_count();
    if (!samples[index].game) {
        samples[index].game = game_at(index);
        make_sample(&samples[index]);
    }
    return &samples[index];
}

buffer fuzz_replay_of(const fuzz_sample *sample) {
    const game *game = sample->game;
    game_state *state = memory_copy(sample->state, 1, game->state_size);
    replay_recorder recorder;
    replay_recorder_start(&recorder, game);
    for (int tick = 0; tick < REPLAY_TICKS; tick++) {
        game_frame frame = fuzz_next_frame(game, sample->world, state);
        replay_recorder_add(&recorder, state, &frame);
        game->step(sample->world, state, &frame);
    }
    game_standing standings[MAX_SEATS] = {0};
    game->standings(sample->world, state, standings);
    const entrant entrants[MAX_SEATS] = {{.plays = true, .name = "Ann", .standing = standings[0]},
                                         {.plays = true, .standing = standings[1]}};
    buffer bytes = {0};
    replay_recorder_finish(&recorder, &sample->world_bytes, entrants, state, &bytes);
    replay_recorder_free(&recorder);
    free(state);
    return bytes;
}

void fuzz_samples_free(void) {
    for (fuzz_sample *sample = samples; sample < samples + MAX_GAMES; sample++) {
        if (sample->game) {
            sample->game->free_world(sample->world);
            buffer_free(&sample->world_bytes);
            free(sample->state);
            *sample = (fuzz_sample){0};
        }
    }
    if (shared_view) {
        view_free(shared_view);
        draw_list_free(shared_list);
        shared_view = NULL;
    }
}

void fuzz_draw(view_input *view_input) {
    static double now;
    if (!shared_view) {
        shared_view = view_create();
        shared_list = draw_list_create();
    }
    view_input->now = now += 0.01;
    draw_list_begin(shared_list, RIGID_IDENTITY);
    view_show(shared_view, view_input, shared_list, &(soundscape){0});
}

void fuzz_inspect(const game *game, const game_world *world, uint64_t revision, const game_state *state) {
    view_input view_input = {
        .window = {800, 600}, .game = game, .world = world, .world_revision = revision, .state = state};
    game_standing standings[MAX_SEATS] = {0};
    game->standings(world, state, standings);
    game->stage(world, state);
    for (int seat = 0; seat < game->seat_count; seat++) {
        if (standings[seat].place == 0) {
            continue;
        }
        view_input.seats[seat] = (view_input_seat){true, game->pose(world, state, seat), "Ann"};
        view_input.own_seat = seat;
        for (int kind = 0; kind < game->event_kind_count && view_input.event_count < VIEW_INPUT_MAX_EVENTS;
             kind++) {
            view_input.events[view_input.event_count++] =
                (game_event){seat, kind, game->tally(state, seat, kind).value};
        }
    }
    for (int prop = 0; prop < game->prop_count; prop++) {
        view_input.props[prop] = game->prop_pose(world, state, prop);
    }
    fuzz_draw(&view_input);
}
