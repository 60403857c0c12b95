/* Files and uploads that describe a room, a venue or a headset, and what is then made of them. */

#include <stdio.h>

#include "client/net/station_key.h"
#include "client/platform/android/settings.h"
#include "client/platform/headset/anchor_record.h"
#include "common/import/import.h"
#include "proto/net/status.h"
#include "proto/stored/scene_codec.h"
#include "proto/stored/world_codec.h"
#include "server/daemon/config_file.h"
#include "server/geometry/clearance/clearance.h"
#include "tests/fuzz/samples.h"
#include "tests/support/random_rooms.h"
#include "tests/support/sample_scene.h"

/* Larger rooms are lawful and only slower. The benchmark of limits has those. */
#define LARGEST_SPAN 9.0f

static void require_round_trip(const scene *given) {
    buffer first = {0};
    buffer second = {0};
    scene decoded = {0};
    scene_encode(given, SCENE_WHOLE, &first);
    assert_granted(scene_decode(first.data, first.size, &decoded, &why));
    scene_encode(&decoded, SCENE_WHOLE, &second);
    require(first.size == second.size && memcmp(first.data, second.data, first.size) == 0,
            "the bytes changed");
    scene_free(&decoded);
    buffer_free(&first);
    buffer_free(&second);
}

static void run_scan(byte_span input) {
    scene scene = {0};
    reason why;
    if (import_scan(input.data, input.size, IMPORT_LARGEST_ROOM, &scene, &(import_report){0}, &why)) {
        require_round_trip(&scene);
    } else {
        require(why.text[0] != '\0', "a refusal has no reason");
    }
    import_keep_outs(input.data, input.size, &scene, &why);
    import_checkpoints(input.data, input.size, &(layout){0}, &why);
    scene_free(&scene);
}

const fuzz_target scan_target = {"scan", .run = run_scan};

static void run_scene(byte_span input) {
    scene scene = {0};
    reason why;
    if (scene_decode(input.data, input.size, &scene, &why)) {
        require_round_trip(&scene);
        clearance_map map;
        if (clearance_map_of_scene(&map, &scene, CLEARANCE_WALKING, &why)) {
            clearance_widest_route(&map, (vec2d){1, 1}, (vec2d){2, 2});
        }
        clearance_map_free(&map);
    }
    scene_free(&scene);
}

static void add_scene(buffer *seed, size_t number) {
    scene scene = number == 0 ? sample_scene(8, 1) : random_room((uint32_t)number);
    scene_encode(&scene, number == 0 ? SCENE_WHOLE : SCENE_WITHOUT_MESH, seed);
    scene_free(&scene);
}

static void sow_scenes(seed_taker *take) {
    for (size_t number = 0; number < 5; number++) {
        buffer seed = {0};
        add_scene(&seed, number);
        take(&seed);
    }
}

const fuzz_target scene_target = {"scene", run_scene, .sow = sow_scenes};

static void build_in(const game *game, const scene *scene, const layout *wanted) {
    layout_refusal refusal = {0};
    game_world *world = fuzz_build(game, scene, wanted, &refusal);
    require(world || refusal.why.text[0] != '\0', "a refusal has no reason");
    if (world) {
        buffer bytes = {0};
        world_encode(game, world, &bytes);
        game->free_world(world);
        assert_granted(world = world_decode(bytes.data, bytes.size, &game, &why));
        game->free_world(world);
        buffer_free(&bytes);
    }
}

/* A game's number, a record of a layout, and then a scene. Whatever is built, a client must accept. */
static void run_build(byte_span input) {
    const game *game = game_at(fuzz_take_byte(&input) % fuzz_game_count());
    byte_span record = fuzz_take_record(&input);
    wire reader = wire_reader(record.data, record.size);
    layout layout = {0};
    wire_layout(&reader, &layout);
    scene scene = {0};
    reason why;
    if (!scene_decode(input.data, input.size, &scene, &why)) {
        return;
    }
    vec2 low;
    vec2 high;
    scene_plan_bounds(&scene, &low, &high);
    if (high.x - low.x < LARGEST_SPAN && high.y - low.y < LARGEST_SPAN) {
        build_in(game, &scene, &layout);
    }
    scene_free(&scene);
}

static void sow_builds(seed_taker *take) {
    for (size_t i = 0; i < 2 * fuzz_game_count(); i++) {
        size_t room = i / fuzz_game_count();
        layout layout = sample_layout();
        layout.marker_count = room == 0 ? layout.marker_count : 0;
        buffer record = {0};
        wire writer = wire_appender(&record);
        wire_layout(&writer, &layout);
        wire_finish(&writer);
        buffer seed = {0};
        fuzz_add_byte(&seed, i);
        fuzz_add_record(&seed, record.data, record.size);
        add_scene(&seed, room);
        buffer_free(&record);
        take(&seed);
    }
}

const fuzz_target build_target = {"build", run_build, .sow = sow_builds};

static void run_plan(byte_span input) {
    floor_plan plan = {0};
    clearance_map map = {0};
    clearance_path path = {0};
    reason why;
    if (floor_plan_read(&plan, (const char *)input.data, input.size, &why) &&
        clearance_map_of_plan(&map, &plan, 0.25, &why)) {
        clearance_find_path(&map, (vec2d){1, 1}, (vec2d){5, 3}, 0.3, &path, &why);
    }
    free(path.points);
    clearance_map_free(&map);
    floor_plan_free(&plan);
}

const fuzz_target plan_target = {"plan", .run = run_plan};

static void write_input(const char *name, byte_span input) {
    FILE *file = fopen(name, "wb");
    require(file && fwrite(input.data, 1, input.size, file) == input.size && fclose(file) == 0,
            "cannot write");
}

static void run_config(byte_span input) {
    static const char name[] = "config.json";
    write_input(name, input);
    server_config config = {.file = memory_copy(name, 1, sizeof name), .max_rooms = CONFIG_MAX_ROOMS};
    reason why = {0};
    require(config_file_read(&config, &why) || strstr(why.text, name), "the refusal names no file: %s",
            why.text);
    server_config_free(&config);
}

const fuzz_target config_target = {"config", .run = run_config};

/* The same bytes as each file that a headset keeps. */
static void run_headset(byte_span input) {
    write_input(SETTINGS_FILE_NAME, input);
    headset_settings settings;
    reason why = {0};
    require(settings_load(".", &settings, &why) ||
                (strstr(why.text, SETTINGS_FILE_NAME) && !*settings.join_key && !*settings.bay),
            "the refusal names no file, or leaves settings: %s", why.text);
    assert_int_equal(rename(SETTINGS_FILE_NAME, "station.key"), 0);
    station_key_load(".", "station", &(seal_key){0}, &why);
    buffer text = {0};
    buffer_append(&text, input.data, input.size);
    anchor_record_parse(buffer_text(&text), &(anchor_record){0});
    buffer_free(&text);
}

const fuzz_target headset_target = {"headset", .run = run_headset};
