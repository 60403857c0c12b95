/* Single packets of every kind, and a server that says anything at all to a client. */

#include "client/core/client_receive.h"
#include "common/base/text.h"
#include "proto/net/bundle.h"
#include "proto/net/discovery.h"
#include "proto/stored/frame_codec.h"
#include "proto/stored/scene_codec.h"
#include "tests/fuzz/messages.h"
#include "tests/fuzz/samples.h"
#include "tests/support/sample_scene.h"

static void run_packet(byte_span input) {
    hello_accept(input, &(hello){0}, &(close_code){0});
    wire reader = wire_reader(input.data, input.size);
    wire_challenge(&reader, &(challenge){0});
    discovery_read_question(input, &(uint32_t){0});
    discovery_read_answer(input, &(discovery_answer){0});
    for (byte_span rest = input; bundle_take(&rest, &(link_event){0});) {
    }
    message decoded;
    if (input.size <= MESSAGE_MAX_SIZE && message_decode(input, &decoded)) {
        uint8_t bytes[MESSAGE_MAX_SIZE];
        byte_span again = {bytes, message_encode(&decoded, bytes)};
        require(message_decode(again, &decoded), "a message of kind %d cannot be sent on", decoded.kind);
    }
}

static void sow_packets(seed_taker *take) {
    buffer seed = {0};
    for (message_kind kind = 0; kind < MESSAGE_KIND_COUNT; kind++) {
        uint8_t bytes[MESSAGE_MAX_SIZE];
        buffer_append(&seed, bytes, message_encode(&(message){.kind = kind}, bytes));
        take(&seed);
    }
    wire writer = wire_appender(&seed);
    wire_hello(&writer, &(hello){.credential = CREDENTIAL_STATION});
    wire_finish(&writer);
    take(&seed);
    uint8_t datagram[DISCOVERY_SIZE];
    buffer_append(&seed, datagram, discovery_write_answer(&(discovery_answer){.name = "Arcade"}, datagram));
    take(&seed);
    discovery_write_question(1, datagram);
    buffer_append(&seed, datagram, sizeof datagram);
    take(&seed);
}

const fuzz_target packet_target = {"packet", run_packet, .sow = sow_packets};

static void do_nothing(__attribute__((unused)) dialer *dialer) {
}

static bool hear_nothing(__attribute__((unused)) dialer *dialer, __attribute__((unused)) link_event *event) {
    return false;
}

/* So that the server has an upload to answer. */
static content_id upload_sample(client *client) {
    scene scene = sample_scene(1, 1);
    content_id id = client_upload(client, &scene);
    scene_free(&scene);
    return id;
}

static client *create_client(void) {
    static dialer silent = {do_nothing, do_nothing, hear_nothing, do_nothing, do_nothing};
    return client_create(&(client_def){.dialer = &silent, .join_key = "key", .wants_ghosts = true});
}

static void draw_what_it_sees(client *client) {
    static uint32_t scenes_before;
    view_input view_input = {.window = {800, 600}};
    view_input_from_client(&view_input, client);
    view_input.scene_revision = scenes_before += client->scene_revision;
    fuzz_draw(&view_input);
    if (client->replay.replay) {
        playback_seek(&client->replay, 1.5);
        view_input_from_playback(&view_input, &client->replay);
        fuzz_draw(&view_input);
    }
}

/* Each message follows a byte of ticks to wait. The first that the client refuses ends the connection. */
static void run_client(byte_span input) {
    client *client = create_client();
    upload_sample(client);
    bool is_heard = true;
    for (double now = 0; is_heard && input.size > 0;) {
        now += (double)fuzz_take_byte(&input) / TICKS_PER_SECOND;
        client_update(client, now);
        view_input_from_client(&(view_input){0}, client);
        byte_span record = fuzz_take_record(&input);
        message message;
        client->unanswered = client->enters_unanswered = 1;
        is_heard = record.size <= MESSAGE_MAX_SIZE && message_decode(record, &message) &&
                   client_receive(client, &message);
    }
    draw_what_it_sees(client);
    client_free(client);
}

static void add_match(buffer *seed, const fuzz_sample *sample) {
    const game *game = sample->game;
    content_id world = content_id_of(sample->world_bytes.data, sample->world_bytes.size);
    message room = {MESSAGE_ROOM,
                    .room = {.name = "Lounge", .phase = PHASE_PLAYING, .is_entrant = true, .world = world}};
    text_copy(room.room.game, sizeof room.room.game, game->name);
    fuzz_add_message(seed, 0,
                     &(message){MESSAGE_MATCH, .match = {.number = 1,
                                                         .goal = 1,
                                                         .world = world,
                                                         .entrants = {{.plays = true}, {.plays = true}}}});
    fuzz_add_message(seed, 0, &room);
    fuzz_add_pieces(seed, 0, BLOB_WORLD, &sample->world_bytes);
    const buffer state = {.data = (uint8_t *)sample->state, .size = game->state_size};
    for (uint32_t at = 0; at < state.size; at += PIECE_SIZE) {
        fuzz_add_message(seed, 0,
                         &(message){MESSAGE_KEYFRAME,
                                    .keyframe = {1, 100, at / PIECE_SIZE, piece_of(0, &state, at).bytes}});
    }
}

static void add_scene_both_ways(buffer *seed) {
    client *client = create_client();
    content_id id = upload_sample(client);
    const buffer *scene = &client->upload.bytes;
    fuzz_add_message(seed, 0, &(message){.kind = MESSAGE_WELCOME});
    fuzz_add_message(seed, 0, &(message){MESSAGE_ANSWER, .answer = {.request = MESSAGE_OFFER}});
    fuzz_add_message(seed, 0, &(message){MESSAGE_PROGRESS, .progress = {id, 0, (uint32_t)scene->size}});
    fuzz_add_pieces(seed, 0, BLOB_OUTLINE, scene);
    fuzz_add_pieces(seed, 0, BLOB_SCENE, scene);
    client_free(client);
}

/* Each game's match is given a ghost and a replay from each game. */
static void sow_downloads(seed_taker *take) {
    buffer seed = {0};
    add_scene_both_ways(&seed);
    take(&seed);
    for (size_t i = 0; i < fuzz_game_count() * fuzz_game_count(); i++) {
        buffer replay = fuzz_replay_of(fuzz_sample_of(i / fuzz_game_count()));
        add_match(&seed, fuzz_sample_of(i));
        fuzz_add_pieces(&seed, 0, BLOB_GHOST, &replay);
        fuzz_add_pieces(&seed, 1, BLOB_REPLAY, &replay);
        buffer_free(&replay);
        take(&seed);
    }
}

static void sow_clients(seed_taker *take) {
    sow_downloads(take);
    for (size_t i = 0; i < fuzz_game_count(); i++) {
        const fuzz_sample *sample = fuzz_sample_of(i);
        buffer seed = {0};
        add_match(&seed, sample);
        game_frame frame = fuzz_next_frame(sample->game, sample->world, sample->state);
        uint8_t bytes[STREAM_RUN_MAX_SIZE];
        wire writer = wire_writer(bytes, sizeof bytes);
        wire_frame(&writer, sample->game, &(game_frame){0}, &frame);
        wire_finish(&writer);
        for (uint32_t tick = 101; tick < 104; tick++) {
            fuzz_add_message(
                &seed, 2,
                &(message){MESSAGE_SNAPSHOT,
                           .snapshot = {1, tick, 0, 1, tick, true, {tick, tick}, {bytes, writer.used}}});
        }
        take(&seed);
    }
    for (message_kind kind = 0; kind < MESSAGE_KIND_COUNT; kind++) {
        buffer seed = {0};
        fuzz_add_message(&seed, 1, &(message){.kind = kind});
        take(&seed);
    }
}

const fuzz_target client_target = {"client", run_client, sow_clients, fuzz_samples_free};
