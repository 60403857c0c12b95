/* Text in any script, from the draw list to the real server's fonts and back. */
#include "client/view/draw/distance_field.h"
#include "client/view/draw/draw_data.h"
#include "client/view/draw/phrases.h"
#include "common/base/memory.h"
#include "tests/support/arcade.h"

typedef struct {
    arcade *arcade;
    client *client;
    draw_list *list;
} screen;

static screen screen_open(void) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    guest *guest = arcade_add_guest(
        arcade, (guest_def){.wifi = WIFI_GOOD, .has_no_key = true, .is_driven_by_test = true});
    arcade_settle(arcade, guest);
    return (screen){arcade, guest->client, draw_list_create()};
}

static void screen_close(screen screen) {
    draw_list_free(screen.list);
    arcade_close(screen.arcade);
}

/* For a second's frames; the last stays in the list. */
static vec2 show(screen screen, const char *text, text_style style) {
    vec2 size = {0};
    for (int frame = 0; frame < 20; frame++) {
        arcade_run(screen.arcade, 0.05);
        phrases_exchange(draw_list_phrases(screen.list), screen.client);
        draw_list_begin(screen.list, RIGID_IDENTITY);
        sheet sheet = sheet_on_overlay(screen.list, (vec2){0}, 1);
        size = draw_text(&sheet, (vec2){0}, text, style);
    }
    return size;
}

static const shaped_text *shape_of(screen screen, const char *text) {
    show(screen, text, (text_style){.size = 10});
    const phrase *phrase = phrases_find(draw_list_phrases(screen.list), draw_list_font(screen.list), text);
    require(phrase && phrase->shape, "%s has not been shaped", text);
    assert_string_equal(phrase->text, text);
    return phrase->shape;
}

static uint32_t quad_count(screen screen) {
    return draw_list_sort(screen.list).layer_starts[LAYER_COUNT];
}

TEST(every_script_has_glyphs_of_its_own) {
    screen screen = screen_open();
    uint64_t box = shape_of(screen, "\U0010FFFD")->glyphs[0].hash;
    const char *const names[] = {"さくら", "李小龙", "김민준", "محمد", "שָׂרָה", "प्रिया",
                                 "தமிழ்",   "สมชาย",  "ሰላም",    "བསྟན",  "ᏣᎳᎩ", "ọ̀"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const shaped_text *shape = shape_of(screen, names[i]);
        assert_true(shape->glyph_count > 0 && shape->width > 0);
        for (const shaped_glyph *glyph = shape->glyphs; glyph < shape->glyphs + shape->glyph_count; glyph++) {
            require(glyph->hash != box && glyph->point_count > 2, "%s has a box or a gap", names[i]);
        }
        assert_int_equal(quad_count(screen), shape->glyph_count);
    }
    screen_close(screen);
}

TEST(arabic_joins_and_runs_from_the_right_with_its_words_and_numbers) {
    screen screen = screen_open();
    const shaped_text *name = shape_of(screen, "محمد");
    uint64_t lone_meem = shape_of(screen, "م")->glyphs[0].hash;
    assert_true(name->is_right_to_left);
    assert_int_equal(name->glyph_count, 4);
    assert_int_equal(name->glyphs[0].hash, shape_of(screen, "مد")->glyphs[0].hash);
    assert_int_equal(name->glyphs[3].hash, shape_of(screen, "مد")->glyphs[1].hash);
    assert_true(name->glyphs[3].hash != lone_meem && name->glyphs[1].hash != lone_meem &&
                name->glyphs[1].hash != name->glyphs[3].hash);

    const shaped_text *longer = shape_of(screen, "محمد علي 12");
    assert_int_equal(longer->glyphs[longer->glyph_count - 1].hash, name->glyphs[3].hash);
    assert_int_equal(longer->glyphs[0].hash, shape_of(screen, "م 1")->glyphs[0].hash);
    screen_close(screen);
}

TEST(a_name_in_a_sentence_is_shaped_once_and_plain_text_never) {
    screen screen = screen_open();
    show(screen, "Zoë, Дмитрий · 1st – 9.87…", (text_style){.size = 10});
    assert_int_equal(draw_list_phrases(screen.list)->count, 0);
    show(screen, "Watching 李小龙", (text_style){.size = 10});
    show(screen, "李小龙 scores!", (text_style){.size = 10});
    assert_int_equal(draw_list_phrases(screen.list)->count, 1);
    assert_int_equal(quad_count(screen), 3 + strlen("scores!"));
    screen_close(screen);
}

TEST(a_long_name_is_cut_where_reading_stops_and_a_long_message_wraps) {
    screen screen = screen_open();
    assert_between(show(screen, "さくらさくらさくら", (text_style){.size = 10, .max_width = 45}).x, 35, 45);
    assert_int_equal(quad_count(screen), 3 + 1);

    const shaped_text *name = shape_of(screen, "محمد عبد الرحمن");
    assert_between(show(screen, name->text, (text_style){.size = 10, .max_width = 40}).x, 25, 40);
    draw_data data = draw_list_sort(screen.list);
    const draw_quad *last = &data.quads[data.layer_starts[LAYER_COUNT] - 1];
    glyph first_letter = font_shaped_glyph(draw_list_font(screen.list), &name->glyphs[name->glyph_count - 1]);
    assert_memory_equal(&last->source, &first_letter.texels, sizeof(rect));
    assert_between(last->origin.x - data.quads[0].origin.x, 15, 40); /* the ellipsis is at the left */

    vec2 size = show(screen, "あと五分で終わりますのでヘッドセットを外す準備をしてください",
                     (text_style){.size = 10, .wrap_width = 200});
    assert_true(size.x <= 200 && size.y > 20);
    assert_int_equal(quad_count(screen), 30);
    screen_close(screen);
}

TEST(a_text_whose_request_is_lost_in_a_restart_is_asked_for_again) {
    screen screen = screen_open();
    client_ask_for_shape(screen.client, "さくら");
    arcade_restart_server(screen.arcade);
    arcade_await(screen.arcade, 5, screen.client->connection.open_count == 2);
    assert_int_equal(shape_of(screen, "さくら")->glyph_count, 3);
    screen_close(screen);
}

TEST(a_field_is_inside_between_a_contour_and_its_hole) {
    outline_point points[] = {{0, 0, true},     {512, 0, false},   {512, 512, false}, {0, 512, false},
                              {128, 128, true}, {128, 384, false}, {384, 384, false}, {384, 128, false}};
    distance_field field =
        distance_field_of(&(shaped_glyph){.point_count = COUNT_OF(points), .points = points});
    assert_int_equal(field.top, -FONT_EM_TEXELS - FONT_SPREAD_TEXELS);
    const uint8_t *row = field.texels + (ptrdiff_t)field.width * (field.height / 2);
    for (int x = 0; x < field.width; x++) {
        float from_middle = fabsf((float)(x + field.left) + 0.5f - 24);
        float inward = float_max(float_min(24 - from_middle, from_middle - 12), -FONT_SPREAD_TEXELS);
        assert_near(row[x], FONT_ON_OUTLINE * (1 + inward / FONT_SPREAD_TEXELS), 1);
    }
    free(field.texels);
}

TEST(a_damaged_shape_is_refused_or_safe_to_draw) {
    screen screen = screen_open();
    buffer bytes = {0};
    shaped_text_encode(shape_of(screen, "م"), &bytes);
    for (size_t i = 0; i < bytes.size; i++) {
        assert_null(shaped_text_decode(&(buffer){.data = bytes.data, .size = i}));
        bytes.data[i] ^= 0x24;
        shaped_text *damaged = shaped_text_decode(&bytes);
        for (uint32_t glyph = 0; damaged && glyph < damaged->glyph_count; glyph++) {
            distance_field field = distance_field_of(&damaged->glyphs[glyph]);
            assert_in_range(field.width, 0, FONT_ATLAS_SIZE);
            free(field.texels);
        }
        shaped_text_free(damaged);
        bytes.data[i] ^= 0x24;
    }
    buffer_free(&bytes);
    screen_close(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_script_has_glyphs_of_its_own),
        scratch_test(arabic_joins_and_runs_from_the_right_with_its_words_and_numbers),
        scratch_test(a_name_in_a_sentence_is_shaped_once_and_plain_text_never),
        scratch_test(a_long_name_is_cut_where_reading_stops_and_a_long_message_wraps),
        scratch_test(a_text_whose_request_is_lost_in_a_restart_is_asked_for_again),
        cmocka_unit_test(a_field_is_inside_between_a_contour_and_its_hole),
        scratch_test(a_damaged_shape_is_refused_or_safe_to_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
