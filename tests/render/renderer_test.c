/* The renderer on a real driver, judged by its pixels. With EXPECT_MULTIVIEW set, that is tested too. */
#include "tests/support/check.h"

#include <stb/stb_image.h>

#include "client/render/extensions.h"
#include "client/view/draw/shapes.h"
#include "common/base/memory.h"
#include "tests/client/staged_race.h"
#include "tests/render/offscreen.h"

enum { SIZE = 128, MIDDLE = SIZE / 2 };

typedef struct {
    renderer *renderer;
    draw_list *list;
    mesh cube;
    picture picture;
    bool needs_multiview;
} studio;

#define STUDIO_TEST(name)                              \
    static void name##_in(studio *studio);             \
    static void name(void **fixture) {                 \
        studio *studio = *fixture;                     \
        draw_list_begin(studio->list, RIGID_IDENTITY); \
        name##_in(studio);                             \
    }                                                  \
    static void name##_in(studio *studio)

/* A right angle, so that at one metre the picture runs from -1 to 1. */
static render_eye eye_at(rigid pose) {
    return (render_eye){pose, field_of_view_centered(PI / 2, 1)};
}

static renderer *new_renderer(renderer_def def) {
    reason why;

    renderer *renderer = renderer_create(&def, &why);
    require(renderer, "%s", why.text);
    return renderer;
}

static void shoot_as(studio *studio, draw_list *list, GLenum format) {
    reason why;
    picture_free(&studio->picture);
    studio->picture = (picture){.width = SIZE, .height = SIZE};
    require(offscreen_draw(studio->renderer, list, eye_at(draw_list_viewer(list)), format, &studio->picture,
                           &why),
            "%s", why.text);
}

static void shoot(studio *studio) {
    shoot_as(studio, studio->list, GL_RGBA8);
}

static color pixel(const studio *studio, int x, int y) {
    return studio->picture.pixels[y * studio->picture.width + x];
}

static int difference(color a, color b) {
    return int_max(int_max(abs(a.r - b.r), abs(a.g - b.g)), int_max(abs(a.b - b.b), abs(a.a - b.a)));
}

static void draw_cube(studio *studio, vec3 center, vec3 half, material material, color tint) {
    draw_mesh(studio->list, &studio->cube,
              (mesh_instance){rigid_at(center), half, tint, material,
                              .casts_shadow = material == MATERIAL_PLASTIC});
}

/* Pixels that are partly covered, and that are wholly so. */
static void count_coverage(const studio *studio, int *partly, int *wholly) {
    *partly = *wholly = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        *partly += studio->picture.pixels[i].a > 8 && studio->picture.pixels[i].a < 247;
        *wholly += studio->picture.pixels[i].a >= 247;
    }
}

STUDIO_TEST(a_colour_comes_out_as_it_went_in_whatever_the_targets_format) {
    const GLenum formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8};
    draw_cube(studio, (vec3){-1, 1, -2}, (vec3){0.5f, 0.5f, 0.1f}, MATERIAL_GLOW, RGB(0xC87832));
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        shoot_as(studio, studio->list, formats[i]);
        assert_in_range(difference(pixel(studio, SIZE / 4, SIZE / 4), RGB(0xC87832)), 0, 1);
        assert_int_equal(difference(pixel(studio, SIZE / 4, 3 * SIZE / 4), (color){0}), 0);
    }
}

STUDIO_TEST(a_picture_is_drawn_the_right_way_up_and_follows_its_id) {
    uint8_t pixels[] = {200, 120, 50, 0, 0, 0, 0, 0, 0, 10, 60, 145, 255, 255, 255, 0, 0, 0};
    for (uint64_t id = 1; id <= 2; id++, pixels[0] = 0) {
        draw_list_begin(studio->list, RIGID_IDENTITY);
        sheet sheet = sheet_on_overlay(studio->list, (vec2){0}, 1);
        draw_picture(&sheet, (rect){0, 0, SIZE, SIZE}, (draw_image){id, 3, 2, pixels});
        shoot(studio);
        assert_in_range(difference(pixel(studio, 5, 5), (color){pixels[0], 120, 50, 255}), 0, 1);
        assert_in_range(difference(pixel(studio, 5, SIZE - 5), (color){10, 60, 145, 255}), 0, 1);
    }
}

STUDIO_TEST(blending_is_linear_and_alpha_is_premultiplied) {
    const uint8_t half_the_light = 188;
    sheet sheet = sheet_on_overlay(studio->list, (vec2){0}, 1);
    draw_panel(&sheet, (rect){0, 0, MIDDLE, SIZE}, (panel_style){.fill = COLOR_BLACK});
    draw_panel(&sheet, (rect){0, 0, SIZE, MIDDLE}, (panel_style){.fill = color_faded(COLOR_WHITE, 0.5f)});
    shoot(studio);
    assert_in_range(
        difference(pixel(studio, 20, 20), (color){half_the_light, half_the_light, half_the_light, 255}), 0,
        1);
    assert_in_range(
        difference(pixel(studio, 100, 20), (color){half_the_light, half_the_light, half_the_light, 128}), 0,
        1);
}

STUDIO_TEST(an_occluder_hides_solids_and_boards_but_not_menus_and_lets_the_room_through) {
    draw_cube(studio, (vec3){0, 0, -3}, (vec3){9, 9, 0.1f}, MATERIAL_GLOW, COLOR_GOOD);
    draw_cube(studio, (vec3){-5, 0, -1}, (vec3){5, 5, 0.01f}, MATERIAL_OCCLUDER, COLOR_WHITE);
    sheet board = sheet_in_world(studio->list, LAYER_WORLD, rigid_at((vec3){-2, 2, -2}), 1);
    sheet menu = sheet_in_world(studio->list, LAYER_FRONT, rigid_at((vec3){-2, -1, -2}), 1);
    draw_panel(&board, (rect){0, 0, 4, 1}, (panel_style){.fill = COLOR_BAD});
    draw_panel(&menu, (rect){0, 0, 4, 1}, (panel_style){.fill = COLOR_ACCENT});
    shoot(studio);
    assert_int_equal(pixel(studio, 30, MIDDLE).a, 0);
    assert_in_range(difference(pixel(studio, 100, MIDDLE), COLOR_GOOD), 0, 1);
    assert_int_equal(pixel(studio, 30, 16).a, 0);
    assert_in_range(difference(pixel(studio, 100, 16), COLOR_BAD), 0, 1);
    assert_in_range(difference(pixel(studio, 30, 112), COLOR_ACCENT), 0, 1);
}

STUDIO_TEST(a_mesh_keeps_its_own_instances_as_others_come_and_go_before_it) {
    for (int frame = 0; frame < 3; frame++) {
        draw_list_begin(studio->list, RIGID_IDENTITY);
        if (frame == 1) {
            draw_sphere(studio->list, (vec3){0, 0, 9}, 1, COLOR_BAD);
        }
        draw_cube(studio, (vec3){0, 0, -2}, (vec3){1, 1, 0.1f}, MATERIAL_GLOW, COLOR_GOOD);
        shoot(studio);
        assert_in_range(difference(pixel(studio, MIDDLE, MIDDLE), COLOR_GOOD), 0, 1);
    }
}

STUDIO_TEST(a_frame_is_right_whatever_state_another_has_left_gl_in) {
    draw_cube(studio, (vec3){0, 0, -2}, (vec3){1, 1, 0.1f}, MATERIAL_GLOW, COLOR_GOOD);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthFunc(GL_NEVER);
    shoot(studio);
    assert_in_range(difference(pixel(studio, MIDDLE, MIDDLE), COLOR_GOOD), 0, 1);
}

STUDIO_TEST(a_sphere_is_lit_from_above_and_has_a_smooth_edge) {
    draw_sphere(studio->list, (vec3){0, 0, -2}, 1, RGB(0x808080));
    shoot(studio);
    assert_between(pixel(studio, MIDDLE, MIDDLE - 30).g - pixel(studio, MIDDLE, MIDDLE + 30).g, 15, 100);
    int partly = 0;
    int wholly = 0;
    count_coverage(studio, &partly, &wholly);
    assert_in_range(partly, 100, 300);
    assert_near(wholly, PI * MIDDLE * MIDDLE / 3, 200);
}

STUDIO_TEST(a_ghost_shows_only_its_nearest_surface) {
    color ghost = color_faded(COLOR_WHITE, 0.4f);
    draw_cube(studio, (vec3){0, 0, -5}, (vec3){1, 1, 1}, MATERIAL_GHOST, ghost);
    draw_sphere(studio->list, (vec3){0, 0, -2}, 1, ghost);
    shoot(studio);
    assert_near(pixel(studio, MIDDLE, MIDDLE).a, ghost.a, 2);
}

STUDIO_TEST(a_shadow_falls_on_the_real_floor_and_is_redrawn_only_when_its_caster_moves) {
    for (int frame = 0; frame < 3; frame++) {
        float side = frame < 2 ? -1.0f : 1.0f;
        draw_list_begin(studio->list, (rigid){quat_about((vec3){1, 0, 0}, -PI / 2), {0, 2, 0}});
        draw_cube(studio, (vec3){0, -0.01f, 0}, (vec3){9, 0.01f, 9}, MATERIAL_SHADE, COLOR_WHITE);
        draw_cube(studio, (vec3){side + 0.5f, 2.1f, 0.3f}, (vec3){0.4f, 0.01f, 0.4f}, MATERIAL_PLASTIC,
                  COLOR_WHITE);
        shoot(studio);
        assert_in_range(pixel(studio, MIDDLE + (int)side * 32, MIDDLE).a, 80, 160);
        assert_int_equal(pixel(studio, MIDDLE - (int)side * 32, MIDDLE).a, 0);
        assert_int_equal(renderer_stats(studio->renderer).draw_calls, frame == 1 ? 3 : 4);
    }
}

/* The ink of a letter, in square ems. */
static float shoot_letter(studio *studio, float size, int *partly, int *wholly) {
    draw_list_begin(studio->list, RIGID_IDENTITY);
    sheet sheet = sheet_on_overlay(studio->list, (vec2){0}, 1);
    draw_text(&sheet, (vec2){MIDDLE, MIDDLE - size * TEXT_LINE_HEIGHT / 2}, "H",
              (text_style){.size = size, .align = ALIGN_CENTER});
    shoot(studio);
    count_coverage(studio, partly, wholly);
    float ink = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        ink += (float)studio->picture.pixels[i].a / UINT8_MAX;
    }
    return ink / (size * size);
}

STUDIO_TEST(text_is_sharp_when_huge_and_keeps_its_weight_when_tiny) {
    int partly = 0;
    int wholly = 0;
    float huge = shoot_letter(studio, 170, &partly, &wholly);
    assert_in_range(partly, 50, wholly / 6);
    assert_int_equal(pixel(studio, MIDDLE, MIDDLE).a, UINT8_MAX);
    assert_near(shoot_letter(studio, 11, &partly, &wholly) / huge, 1, 0.2);
}

STUDIO_TEST(a_mesh_is_sent_once_and_dropped_when_it_has_long_been_unused) {
    draw_ring(studio->list, rigid_at((vec3){0, 0, -2}), 1, COLOR_BAD);
    shoot(studio);
    assert_int_equal(renderer_stats(studio->renderer).mesh_uploads, 1);
    shoot(studio);
    assert_int_equal(renderer_stats(studio->renderer).mesh_uploads, 0);
    draw_list *empty = draw_list_create();
    for (int frame = 0; frame < 100; frame++) {
        shoot_as(studio, empty, GL_RGBA8);
    }
    draw_list_free(empty);
    shoot(studio);
    assert_int_equal(renderer_stats(studio->renderer).mesh_uploads, 1);
    assert_int_equal(pixel(studio, MIDDLE + 32, MIDDLE).a, UINT8_MAX);
}

STUDIO_TEST(a_size_that_cannot_be_drawn_is_refused_and_the_next_frame_is_fine) {
    reason why;
    draw_sphere(studio->list, (vec3){0, 0, -2}, 1, COLOR_BAD);
    assert_false(renderer_draw(studio->renderer, studio->list, eye_at(RIGID_IDENTITY),
                               (render_target){.height = 600}, &why));
    assert_contains(why.text, "0 by 600");
    assert_false(renderer_draw(studio->renderer, studio->list, eye_at(RIGID_IDENTITY),
                               (render_target){.width = 99999, .height = 1}, &why));
    assert_contains(why.text, "99999 by 1");
    shoot(studio);
    assert_int_equal(pixel(studio, MIDDLE, MIDDLE).a, UINT8_MAX);
}

STUDIO_TEST(a_png_holds_the_pictures_pixels) {
    draw_sphere(studio->list, (vec3){0.5f, 0.5f, -2}, 1, COLOR_BAD);
    shoot(studio);
    buffer png = {0};
    picture_encode_png(&studio->picture, &png);
    int width = 0;
    int height = 0;
    uint8_t *decoded = stbi_load_from_memory(png.data, (int)png.size, &width, &height, NULL, 4);
    require(decoded && width == SIZE && height == SIZE, "the PNG does not decode to its size");
    assert_memory_equal(decoded, studio->picture.pixels, sizeof(color) * SIZE * SIZE);
    stbi_image_free(decoded);
    buffer_free(&png);
}

/* How many pixels of one eye differ from the same view drawn alone. */
static int differences_from_mono(renderer *renderer, draw_list *list, render_eye eye, const picture *stereo,
                                 int side) {
    reason why;
    picture mono = {.width = SIZE, .height = SIZE};
    require(offscreen_draw(renderer, list, eye, GL_SRGB8_ALPHA8, &mono, &why), "%s", why.text);
    int count = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        count += difference(mono.pixels[i], stereo->pixels[(2 * (i / SIZE) + side) * SIZE + i % SIZE]) > 2;
    }
    picture_free(&mono);
    return count;
}

/* Each eye must be what the reference draws for that eye alone. */
static render_stats check_stereo(staged_race *staged, renderer *tested, renderer *reference) {
    reason why;
    render_eye eyes[2] = {eye_at(rigid_multiply(staged->viewer, rigid_at((vec3){-0.032f, 0, 0}))),
                          eye_at(rigid_multiply(staged->viewer, rigid_at((vec3){0.032f, 0, 0})))};
    eyes[0].fov.left = -0.95f;
    picture stereo = {.width = SIZE, .height = SIZE};
    require(offscreen_draw_stereo(tested, staged->list, eyes, &stereo, &why), "%s", why.text);
    assert_int_equal(differences_from_mono(reference, staged->list, eyes[0], &stereo, 0), 0);
    assert_int_equal(differences_from_mono(reference, staged->list, eyes[1], &stereo, 1), 0);
    assert_in_range(differences_from_mono(reference, staged->list, eyes[0], &stereo, 1), SIZE * SIZE / 10,
                    SIZE * SIZE);
    render_stats stats = renderer_stats(tested);
    picture side_by_side = {.width = SIZE, .height = SIZE};
    require(offscreen_draw_eyes(tested, staged->list, eyes, &side_by_side, &why), "%s", why.text);
    /* Side by side has no multiview, and so has the samples that the stand-in for a tiled GPU lacks. */
    renderer *alike = stats.used_multiview ? tested : reference;
    assert_int_equal(differences_from_mono(alike, staged->list, eyes[0], &side_by_side, 0), 0);
    assert_int_equal(differences_from_mono(alike, staged->list, eyes[1], &side_by_side, 1), 0);
    picture_free(&side_by_side);
    picture_free(&stereo);
    renderer_free(tested);
    return stats;
}

/* Mesa lacks the tiled GPUs' extension. This stands in for it, and draws with one sample. */
static void attach_as_if_sampled(GLenum target, GLenum attachment, GLuint texture, GLint level,
                                 GLsizei samples, GLint first_view, GLsizei view_count) {
    assert_int_equal(samples, 4);
    ((PFNGLFRAMEBUFFERTEXTUREMULTIVIEWOVRPROC)offscreen_find_function("glFramebufferTextureMultiviewOVR"))(
        target, attachment, texture, level, first_view, view_count);
}

static gl_function find_as_if_tiled(const char *name) {
    return strcmp(name, "glFramebufferTextureMultisampleMultiviewOVR") == 0
               ? (gl_function)attach_as_if_sampled
               : offscreen_find_function(name);
}

static void check_multiview(staged_race *staged, render_stats two_passes) {
    const renderer_def defs[] = {{.find_function = offscreen_find_function, .samples = 1},
                                 {.find_function = find_as_if_tiled}};
    renderer *reference = new_renderer((renderer_def){.samples = 1});
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        render_stats stats = check_stereo(staged, new_renderer(defs[i]), reference);
        assert_true(stats.used_multiview);
        assert_in_range(stats.draw_calls, 1, two_passes.draw_calls / 2 + 1);
    }
    renderer_free(reference);
}

STUDIO_TEST(each_eye_of_a_race_is_what_that_eye_alone_would_see) {
    staged_race *staged =
        staged_race_create((test_race_definition){.kind = SAMPLE_EIGHT, .seats = ALL_SEATS});
    staged->view_input.surroundings = SURROUNDINGS_PASSTHROUGH;
    vec3 car = staged->view_input.seats[0].pose.position;
    staged->viewer = rigid_looking_at(vec3_add(car, (vec3){0.2f, 0.4f, 0.2f}), car);
    staged_race_play(staged, 10, ALL_SEATS);
    renderer_def def = {.find_function = find_as_if_tiled, .without_multiview = true};
    render_stats two_passes = check_stereo(staged, new_renderer(def), studio->renderer);
    assert_false(two_passes.used_multiview);
    assert_int_equal(two_passes.samples, 4);
    if (studio->needs_multiview) {
        check_multiview(staged, two_passes);
    }
    staged_race_free(staged);
}

STUDIO_TEST(a_silhouette_shows_only_where_something_else_hides_its_owner) {
    draw_cube(studio, (vec3){-5, 0, -1}, (vec3){5, 5, 0.01f}, MATERIAL_OCCLUDER, COLOR_WHITE);
    mesh_instance part = {
        rigid_at((vec3){0, 0, -3}), {1, 1, 0.1f}, COLOR_BAD, MATERIAL_GLOW, .has_silhouette = true};
    draw_mesh(studio->list, &studio->cube, part);
    part.pose.position.z -= 0.5f;
    draw_mesh(studio->list, &studio->cube, part);
    shoot(studio);
    assert_in_range(difference(pixel(studio, MIDDLE + 10, MIDDLE), COLOR_BAD), 0, 1);
    color hidden = pixel(studio, MIDDLE - 10, MIDDLE);
    assert_int_equal(hidden.a, 255);
    assert_between(hidden.r - hidden.g, 40, 140);
    assert_int_equal(pixel(studio, 10, MIDDLE).a, 0);
}

STUDIO_TEST(the_screen_shows_what_the_second_camera_films_the_right_way_up) {
    mesh face = {0};
    for (int i = 0; i < 3; i++) {
        vec2 at = {i == 1 ? 3.0f : -1.0f, i == 2 ? 3.0f : -1.0f};
        mesh_add_vertex(&face, (mesh_vertex){{at.x, at.y, -1}, {0, 0, 1}, {at.x, at.y, 1}, COLOR_WHITE});
    }
    mesh_add_triangle(&face, 0, 1, 2);
    mesh_seal(&face);
    draw_list_set_camera(studio->list, rigid_at((vec3){0, 0, 20}), PI / 2);
    draw_mesh(studio->list, &face, (mesh_instance){RIGID_IDENTITY, .material = MATERIAL_SCREEN});
    draw_mesh(studio->list, &studio->cube,
              (mesh_instance){
                  rigid_at((vec3){-2, 2, 18}), {2, 2, 0.1f}, COLOR_GOOD, MATERIAL_GLOW, .is_filmed = true});
    draw_cube(studio, (vec3){0, 0, 19}, (vec3){9, 9, 0.1f}, MATERIAL_GLOW, COLOR_BAD);
    shoot(studio); /* which may have to redraw the shadows instead */
    shoot(studio);
    assert_in_range(difference(pixel(studio, SIZE / 4, SIZE / 4), COLOR_GOOD), 0, 1);
    color backdrop = pixel(studio, SIZE / 4, 3 * SIZE / 4);
    assert_true(backdrop.a == 255 && backdrop.b > backdrop.g && backdrop.g > backdrop.r);
    mesh_free(&face);
}

static int open_studio(void **fixture) {
    reason why;
    require(offscreen_open(&why), "%s", why.text);
    studio *studio = memory_new(1, sizeof *studio);
    studio->needs_multiview = getenv("EXPECT_MULTIVIEW") != NULL;
    studio->renderer = new_renderer((renderer_def){0});
    studio->list = draw_list_create();
    shape_box(&studio->cube, RIGID_IDENTITY, (vec3){1, 1, 1}, COLOR_WHITE);
    mesh_seal(&studio->cube);
    *fixture = studio;
    return 0;
}

static int close_studio(void **fixture) {
    studio *studio = *fixture;
    renderer_free(studio->renderer);
    draw_list_free(studio->list);
    mesh_free(&studio->cube);
    picture_free(&studio->picture);
    free(studio);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_colour_comes_out_as_it_went_in_whatever_the_targets_format),
        cmocka_unit_test(a_picture_is_drawn_the_right_way_up_and_follows_its_id),
        cmocka_unit_test(blending_is_linear_and_alpha_is_premultiplied),
        cmocka_unit_test(an_occluder_hides_solids_and_boards_but_not_menus_and_lets_the_room_through),
        cmocka_unit_test(a_mesh_keeps_its_own_instances_as_others_come_and_go_before_it),
        cmocka_unit_test(a_frame_is_right_whatever_state_another_has_left_gl_in),
        cmocka_unit_test(a_sphere_is_lit_from_above_and_has_a_smooth_edge),
        cmocka_unit_test(a_ghost_shows_only_its_nearest_surface),
        cmocka_unit_test(a_shadow_falls_on_the_real_floor_and_is_redrawn_only_when_its_caster_moves),
        cmocka_unit_test(text_is_sharp_when_huge_and_keeps_its_weight_when_tiny),
        cmocka_unit_test(a_mesh_is_sent_once_and_dropped_when_it_has_long_been_unused),
        cmocka_unit_test(a_size_that_cannot_be_drawn_is_refused_and_the_next_frame_is_fine),
        cmocka_unit_test(a_png_holds_the_pictures_pixels),
        cmocka_unit_test(each_eye_of_a_race_is_what_that_eye_alone_would_see),
        cmocka_unit_test(a_silhouette_shows_only_where_something_else_hides_its_owner),
        cmocka_unit_test(the_screen_shows_what_the_second_camera_films_the_right_way_up),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
