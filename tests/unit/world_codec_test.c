#include "common/games/registry/games.h"
#include "proto/stored/world_codec.h"
#include "proto/wire.h"
#include "tests/support/check.h"
#include "tests/support/test_race.h"

static buffer encoded_race(const race_handling *handling) {
    test_race race = test_race_begin((test_race_definition){.kind = SAMPLE_TWISTY, .handling = handling});
    buffer bytes = {0};
    world_encode(&race_game, race.world, &bytes);
    test_race_free(&race);
    return bytes;
}

static void assert_refused(buffer bytes, const char *cause) {
    const game *game = NULL;
    assert_denied(world_decode(bytes.data, bytes.size, &game, &why), cause);
    buffer_free(&bytes);
}

static buffer header_of(uint32_t format, const char *name, uint32_t rules_version) {
    char text[16] = {0};
    strncpy(text, name, sizeof text - 1);
    buffer bytes = {0};
    wire writer = wire_appender(&bytes);
    wire_count(&writer, &format, UINT32_MAX);
    wire_text(&writer, text, sizeof text);
    wire_count(&writer, &rules_version, UINT32_MAX);
    wire_finish(&writer);
    return bytes;
}

TEST(games_are_found_by_name) {
    assert_ptr_equal(game_find("race"), &race_game);
    assert_null(game_find("chess"));
    for (size_t i = 0; game_at(i); i++) {
        assert_ptr_equal(game_find(game_at(i)->name), game_at(i));
    }
}

TEST(a_decoded_world_steps_as_the_original_does_even_from_an_unsnapped_track) {
    race_handling handling = race_default_handling();
    handling.grip = 6.123f;
    track track = sample_track(SAMPLE_HELIX);
    track.start_point = 40;
    track.points[45].position.x += 0.00011f;
    test_race sent = test_race_begin(
        (test_race_definition){.track = &track, .handling = &handling, .seats = ALL_SEATS, .laps = 1});
    buffer bytes = {0};
    world_encode(&race_game, sent.world, &bytes);

    reason why = {0};
    const game *game = NULL;
    test_race got = sent;
    got.world = world_decode(bytes.data, bytes.size, &game, &why);
    require(got.world, "%s", why.text);
    assert_ptr_equal(game, &race_game);
    test_race_finish(&sent, ALL_SEATS);
    test_race_finish(&got, ALL_SEATS);
    assert_memory_equal(&got.state, &sent.state, sizeof sent.state);
    test_race_free(&got);
    test_race_free(&sent);
    buffer_free(&bytes);
    track_free(&track);
}

TEST(a_world_of_the_wrong_length_is_refused) {
    buffer bytes = encoded_race(NULL);
    for (size_t size = 0; size < bytes.size; size++) {
        buffer start = {0};
        buffer_append(&start, bytes.data, size);
        assert_refused(start, "damaged or cut short");
    }
    buffer_append(&bytes, "", 1);
    assert_refused(bytes, "damaged");
}

TEST(handling_out_of_range_is_refused_by_name) {
    race_handling handling = race_default_handling();
    handling.top_speed = 40;
    assert_refused(encoded_race(&handling), "top_speed is 40; expected 0.2 to 4");
    handling = race_default_handling();
    handling.car_bounce = NAN;
    assert_refused(encoded_race(&handling), "car_bounce is nan");
}

TEST(a_world_from_a_later_release_asks_for_an_update) {
    assert_refused(header_of(2, "race", 1), "format 2, and this release reads up to 1; update it");
    assert_refused(header_of(1, "race", 1000), "version 1000 of the game \"race\"; update it");
    assert_refused(header_of(1, "chess", 1), "\"chess\"");
    assert_refused(header_of(1, "race", 0), "damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_are_found_by_name),
        cmocka_unit_test(a_decoded_world_steps_as_the_original_does_even_from_an_unsnapped_track),
        cmocka_unit_test(a_world_of_the_wrong_length_is_refused),
        cmocka_unit_test(handling_out_of_range_is_refused_by_name),
        cmocka_unit_test(a_world_from_a_later_release_asks_for_an_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
