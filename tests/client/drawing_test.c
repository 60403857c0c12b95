/* Transforms, shapes, the draw list and text: all that a picture is made from. */
#include "tests/support/check.h"

#include "client/view/draw/draw_data.h"
#include "client/view/draw/shapes.h"
#include "common/base/memory.h"
#include "tests/client/projection.h"

#define assert_same_point(a, b) assert_near(vec3_distance(a, b), 0, 1e-4)

static vec3 any_vector(rng *rng) {
    float x = rng_between(rng, -1, 1);
    float y = rng_between(rng, -1, 1);
    return (vec3){x, y, rng_between(rng, -1, 1)};
}

static rigid any_pose(rng *rng) {
    vec3 axis = vec3_unit(any_vector(rng));
    quat rotation = quat_about(axis, rng_between(rng, -PI, PI));
    return (rigid){rotation, any_vector(rng)};
}

TEST(poses_compose_and_invert_as_their_matrices_do) {
    rng rng = rng_seeded(1);
    for (int i = 0; i < 200; i++) {
        rigid outer = any_pose(&rng);
        rigid inner = any_pose(&rng);
        vec3 point = any_vector(&rng);
        vec3 moved = rigid_apply(outer, rigid_apply(inner, point));
        assert_same_point(rigid_apply(rigid_multiply(outer, inner), point), moved);
        assert_same_point(mat4_project(mat4_multiply(mat4_of_rigid(outer), mat4_of_rigid(inner)), point),
                          moved);
        assert_same_point(rigid_apply(rigid_inverse(outer), rigid_apply(outer, point)), point);
    }
}

TEST(a_rotation_is_recovered_from_where_it_looks) {
    rng rng = rng_seeded(2);
    for (int i = 0; i < 200; i++) {
        rigid pose = any_pose(&rng);
        quat found = quat_looking(rigid_forward(pose), rigid_up(pose));
        vec3 point = any_vector(&rng);
        assert_same_point(quat_rotate(found, point), quat_rotate(pose.rotation, point));
    }
}

TEST(looking_straight_down_or_nowhere_is_still_a_rotation) {
    vec3 down = {0, -1, 0};
    assert_same_point(rigid_forward(rigid_looking_at(VEC3_UP, (vec3){0})), down);
    assert_near(vec3_length(rigid_right(rigid_looking_at(down, down))), 1, 1e-5);
}

TEST(blending_rotations_goes_the_short_way) {
    quat half = quat_blend(quat_about(VEC3_UP, 170 * DEGREE), quat_about(VEC3_UP, -170 * DEGREE), 0.5f);
    assert_near(quat_rotate(half, (vec3){1, 0, 0}).x, -1, 1e-5);
}

TEST(a_lopsided_field_of_view_puts_each_ray_at_its_own_pixel) {
    field_of_view fov = {.left = -0.9f, .right = 0.6f, .up = 0.7f, .down = -0.95f};
    mat4 projection = mat4_projection(fov, 0.1f, 50);
    vec3 clip = mat4_project(projection, vec3_scale(field_of_view_ray(fov, (vec2){0.25f, 0.1f}), 3));
    assert_near(clip.x, -0.5, 1e-5);
    assert_near(clip.y, 0.8, 1e-5);
    assert_near(mat4_project(projection, (vec3){-sinf(0.9f), 0, -cosf(0.9f)}).x, -1, 1e-5);
    assert_near(mat4_project(projection, (vec3){0, 0, -0.1f}).z, -1, 1e-5);
    assert_near(mat4_project(projection, (vec3){0, 0, -50}).z, 1, 1e-5);
}

/* Right only for a closed mesh that faces outward. Also checks the normals against the triangles, and clears
 * it. */
static float take_volume(mesh *mesh) {
    float volume = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        const mesh_vertex *a = &mesh->vertices[mesh->indices[i]];
        vec3 b = mesh->vertices[mesh->indices[i + 1]].position;
        vec3 c = mesh->vertices[mesh->indices[i + 2]].position;
        vec3 facing = vec3_cross(vec3_sub(b, a->position), vec3_sub(c, a->position));
        assert_between(vec3_dot(vec3_unit(facing), a->normal), 0.3, 1.001);
        volume += vec3_dot(a->position, facing) / 6;
    }
    mesh_clear(mesh);
    return volume;
}

TEST(shapes_are_closed_and_face_outward) {
    mesh mesh = {0};
    rigid pose = {quat_about(vec3_unit((vec3){1, 2, 3}), 1), {1, 2, 3}};
    shape_box(&mesh, pose, (vec3){1, 2, 3}, COLOR_WHITE);
    assert_near(take_volume(&mesh), 48, 1e-3);
    shape_rounded_box(&mesh, pose, (vec3){1, 2, 3}, 0.1f, COLOR_WHITE);
    assert_between(take_volume(&mesh), 47.7, 47.95);
    shape_sphere(&mesh, pose.position, 1, 32, COLOR_WHITE);
    assert_near(take_volume(&mesh), 4 * PI / 3, 0.1);
    shape_rod(&mesh, pose.position, (vec3){1, 4, 3}, 1, 64, COLOR_WHITE);
    assert_near(take_volume(&mesh), 2 * PI, 0.02);
    const loft_section body[] = {{-1.2f, 0, 0, 0}, {-1, 1, -1, 1}, {1, 1, -1, 1}, {1.2f, 0, 0, 0}};
    shape_loft(&mesh, pose, body, COUNT_OF(body), COLOR_WHITE);
    assert_between(take_volume(&mesh), 2 * PI, 8.6);
    mesh_free(&mesh);
}

static uint64_t id_of_box(mesh *mesh, float size, color color) {
    mesh_clear(mesh);
    shape_box(mesh, RIGID_IDENTITY, (vec3){size, 1, 1}, color);
    mesh_seal(mesh);
    return mesh->id;
}

TEST(a_mesh_has_a_new_id_only_when_its_contents_change) {
    mesh mesh = {0};
    uint64_t first = id_of_box(&mesh, 1, COLOR_WHITE);
    assert_int_not_equal(id_of_box(&mesh, 2, COLOR_WHITE), first);
    assert_int_not_equal(id_of_box(&mesh, 1, COLOR_BAD), first);
    assert_int_equal(id_of_box(&mesh, 1, COLOR_WHITE), first);
    mesh_free(&mesh);
}

TEST(instances_of_one_mesh_and_material_share_a_batch) {
    draw_list *list = draw_list_create();
    for (int i = 0; i < 200; i++) {
        draw_sphere(list, (vec3){(float)i, 0, 0}, 1, color_faded(COLOR_BAD, 0.5f));
        draw_sphere(list, (vec3){(float)i, 1, 0}, 1, COLOR_BAD);
        draw_line(list, (vec3){(float)i, 2, 0}, (vec3){0}, 0.1f, COLOR_BAD);
    }
    draw_data data = draw_list_sort(list);
    assert_int_equal(data.batch_count, 3);
    const draw_batch *ghosts = &data.batches[2];
    assert_int_equal(ghosts->material, MATERIAL_GHOST);
    assert_int_equal(ghosts->instance_count, 200);
    for (uint32_t i = 0; i < ghosts->instance_count; i++) {
        assert_same_point(data.instances[ghosts->first_instance + i].origin, ((vec3){(float)i, 0, 0}));
    }
    draw_list_free(list);
}

static void draw_marker(const sheet *sheet, uint8_t marker) {
    draw_panel(sheet, (rect){0, 0, 1, 1}, (panel_style){.fill = {marker, 0, 0, UINT8_MAX}});
}

TEST(sheets_are_drawn_by_layer_then_far_to_near_and_each_in_its_own_order) {
    draw_list *list = draw_list_create();
    sheet overlay = sheet_on_overlay(list, (vec2){0}, 1);
    sheet near = sheet_in_world(list, LAYER_WORLD, rigid_at((vec3){0, 0, -1}), 1);
    sheet far = sheet_in_world(list, LAYER_WORLD, rigid_at((vec3){0, 0, -2}), 1);
    sheet front = sheet_in_world(list, LAYER_FRONT, rigid_at((vec3){0, 0, -9}), 1);
    draw_marker(&overlay, 4);
    draw_marker(&near, 1);
    draw_marker(&front, 3);
    draw_marker(&far, 0);
    draw_marker(&near, 2);
    for (int sorting = 0; sorting < 2; sorting++) {
        draw_data data = draw_list_sort(list);
        assert_memory_equal(data.layer_starts, ((uint32_t[]){0, 0, 3, 4, 5}), sizeof data.layer_starts);
        for (int i = 0; i < 5; i++) {
            assert_int_equal(data.quads[i].color.r, i);
        }
    }
    draw_list_free(list);
}

static int line_count(draw_list *list, const char *text, text_style style) {
    return (int)lrintf(text_measure(list, text, style).y / (style.size * TEXT_LINE_HEIGHT));
}

TEST(text_wraps_at_spaces_and_inside_a_word_only_when_it_must) {
    draw_list *list = draw_list_create();
    text_style style = {.size = 10};
    style.wrap_width = text_measure(list, "one two", style).x;
    assert_int_equal(line_count(list, "one two", style), 1);
    assert_int_equal(line_count(list, "one two one two one", style), 3);
    assert_int_equal(line_count(list, "one\n\ntwo", style), 3);
    assert_near(text_measure(list, "one twos", style).x, text_measure(list, "twos", style).x, 1e-4);
    assert_between(text_measure(list, "antidisestablishment", style).x, style.wrap_width / 2,
                   style.wrap_width);
    style.wrap_width = 0.1f;
    assert_int_equal(line_count(list, "wide", style), 4);
    draw_list_free(list);
}

TEST(a_name_that_is_too_long_ends_in_an_ellipsis_within_its_width) {
    draw_list *list = draw_list_create();
    sheet sheet = sheet_on_overlay(list, (vec2){0}, 1);
    vec2 size =
        draw_text(&sheet, (vec2){0}, "Grace the Magnificent", (text_style){.size = 10, .max_width = 50});
    assert_between(size.x, 40, 50);
    draw_data data = draw_list_sort(list);
    glyph ellipsis = font_glyph(draw_list_font(list), 0x2026);
    assert_memory_equal(&data.quads[data.layer_starts[LAYER_COUNT] - 1].source, &ellipsis.texels,
                        sizeof(rect));
    draw_list_free(list);
}

TEST(other_scripts_have_glyphs_of_their_own_and_the_unknown_has_a_box) {
    font *font = font_create();
    glyph box = font_glyph(font, 0x10FFFD);
    assert_between(box.box.width, 0.5, 1.5);
    const uint32_t known[] = {0xF6, 0x414, 0x3BB, 0x5D0, 0x1ED3};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        glyph glyph = font_glyph(font, known[i]);
        assert_true(glyph.box.width > 0 &&
                    (glyph.box.height != box.box.height || glyph.advance != box.advance));
    }
    font_free(font);
}

TEST(bytes_that_are_not_utf8_each_show_as_one_mark) {
    draw_list *list = draw_list_create();
    text_style style = {.size = 10};
    assert_near(text_measure(list, "\xFF\xE2\x82", style).x, 3 * text_measure(list, "\xEF\xBF\xBD", style).x,
                1e-3);
    draw_list_free(list);
}

TEST(a_full_atlas_starts_afresh_with_the_next_frame) {
    draw_list *list = draw_list_create();
    font *font = draw_list_font(list);
    uint32_t unknown = 0x100000;
    while (font_glyph(font, unknown).box.width > 0) {
        assert_in_range(++unknown, 0x100000, 0x101000);
    }
    assert_in_range(font_atlas_of(font).used_rows, FONT_ATLAS_SIZE / 2, FONT_ATLAS_SIZE);
    assert_true(font_glyph(font, 'A').advance > 0);
    draw_list_begin(list, RIGID_IDENTITY);
    assert_true(font_glyph(font, 'A').box.width > 0);
    draw_list_free(list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_compose_and_invert_as_their_matrices_do),
        cmocka_unit_test(a_rotation_is_recovered_from_where_it_looks),
        cmocka_unit_test(looking_straight_down_or_nowhere_is_still_a_rotation),
        cmocka_unit_test(blending_rotations_goes_the_short_way),
        cmocka_unit_test(a_lopsided_field_of_view_puts_each_ray_at_its_own_pixel),
        cmocka_unit_test(shapes_are_closed_and_face_outward),
        cmocka_unit_test(a_mesh_has_a_new_id_only_when_its_contents_change),
        cmocka_unit_test(instances_of_one_mesh_and_material_share_a_batch),
        cmocka_unit_test(sheets_are_drawn_by_layer_then_far_to_near_and_each_in_its_own_order),
        cmocka_unit_test(text_wraps_at_spaces_and_inside_a_word_only_when_it_must),
        cmocka_unit_test(a_name_that_is_too_long_ends_in_an_ellipsis_within_its_width),
        cmocka_unit_test(other_scripts_have_glyphs_of_their_own_and_the_unknown_has_a_box),
        cmocka_unit_test(bytes_that_are_not_utf8_each_show_as_one_mark),
        cmocka_unit_test(a_full_atlas_starts_afresh_with_the_next_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
