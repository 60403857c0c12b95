#include "common/math/rng.h"
#include "proto/stored/mesh_codec.h"
#include "proto/stored/scene_codec.h"
#include "tests/support/check.h"
#include "tests/support/scan_text.h"

static scene furnished_room(uint32_t mesh_side) {
    scene room = scene_with_bumpy_mesh(mesh_side);
    const vec2 triangle[] = {{0.1f, 0.1f}, {1, 0}, {1, 1}};
    scene_add_hole(&room.floors[0], triangle, 3);
    scene_add_wall(&room, (scene_wall){{-3, -3}, {3, -3}, 0.01f, 2.4f});
    scene_add_box(&room, (scene_box){"Canap\u00E9", {1, 0.4f, 2}, {0.9f, 0.4f, 0.0015f}, 0.3f});
    scene_add_keep_out(&room, "door", triangle, 3);
    room.has_ceiling = true;
    room.ceiling_y = 2.4f;
    return room;
}

static buffer encoded(const scene *room, scene_parts parts) {
    buffer bytes = {0};
    scene_encode(room, parts, &bytes);
    return bytes;
}

static scene decoded(const void *data, size_t size) {
    scene room;
    assert_granted(scene_decode(data, size, &room, &why));
    return room;
}

static void assert_same_furnishing(const scene *a, const scene *b) {
    assert_near(a->ceiling_y, b->ceiling_y, 0);
    assert_memory_equal(a->floors[0].outline.points, b->floors[0].outline.points, 4 * sizeof(vec2));
    assert_memory_equal(a->floors[0].holes[0].points, b->floors[0].holes[0].points, 3 * sizeof(vec2));
    assert_memory_equal(a->walls, b->walls, sizeof(scene_wall));
    assert_memory_equal(a->boxes, b->boxes, sizeof(scene_box));
    assert_string_equal(a->keep_outs[0].label, b->keep_outs[0].label);
    assert_memory_equal(a->keep_outs[0].outline.points, b->keep_outs[0].outline.points, 3 * sizeof(vec2));
}

static void assert_same_triangles(const scene_mesh *a, const scene_mesh *b) {
    assert_int_equal(a->triangle_count, b->triangle_count);
    for (uint32_t i = 0; i < 3 * a->triangle_count; i++) {
        vec3 error = vec3_sub(a->vertices[a->indices[i]], b->vertices[b->indices[i]]);
        assert_between(float_max(fabsf(error.x), float_max(fabsf(error.y), fabsf(error.z))), 0, 0.0005);
    }
}

TEST(a_scene_comes_back_within_half_a_millimetre_and_encodes_to_the_same_bytes) {
    scene room = furnished_room(40);
    room.mesh.vertices[7] = (vec3){SCENE_MAX_REACH, -SCENE_MAX_REACH, 499.9997f};
    buffer bytes = encoded(&room, SCENE_WHOLE);
    scene back = decoded(bytes.data, bytes.size);
    assert_same_furnishing(&room, &back);
    assert_same_triangles(&room.mesh, &back.mesh);
    buffer again = encoded(&back, SCENE_WHOLE);
    assert_int_equal(again.size, bytes.size);
    assert_memory_equal(again.data, bytes.data, bytes.size);
    assert_between(bytes.size, 1, 6 * room.mesh.triangle_count);
    buffer_free(&again);
    buffer_free(&bytes);
    scene_free(&back);
    scene_free(&room);
}

TEST(the_mesh_can_be_left_out) {
    scene room = furnished_room(10);
    buffer bytes = encoded(&room, SCENE_WITHOUT_MESH);
    scene back = decoded(bytes.data, bytes.size);
    assert_same_furnishing(&room, &back);
    assert_int_equal(back.mesh.triangle_count + back.mesh.vertex_count, 0);
    buffer_free(&bytes);
    scene_free(&back);
    scene_free(&room);
}

/* Databases hold such bytes, so this must pass for ever. */
TEST(a_scene_stored_in_format_1_still_reads) {
    static const uint8_t stored[] = {
        0x43, 0x53, 0x43, 0x4E, 0x01, 0x35, 0x33, 0x33, 0x80, 0x04, 0x00, 0x00, 0x00, 0xC0, 0x00, 0x00, 0x80,
        0x80, 0x01, 0x00, 0x80, 0x80, 0x01, 0x00, 0x80, 0x80, 0x00, 0x00, 0x80, 0x80, 0x01, 0x00, 0x80, 0x80,
        0x00, 0x00, 0x80, 0x80, 0x00, 0x00, 0x80, 0x80, 0x01, 0x00, 0x80, 0x80, 0x44, 0x9A, 0x99, 0x99, 0x7B,
        0x9A, 0x99, 0x99, 0x7B, 0x00, 0x00, 0x00, 0x7F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x7F, 0x00,
        0x00, 0x00, 0x7F, 0x04, 0x00, 0x00, 0x04, 0x0C, 0x00, 0x00, 0x04, 0x0C, 0x00, 0x00, 0x04, 0x04, 0x00,
        0x00, 0x04, 0xAC, 0x70, 0x3D, 0xC2, 0xA3, 0x99, 0x99, 0x01, 0x24, 0x04, 0x43, 0x61, 0x6E, 0x61, 0x70,
        0xC3, 0xA9, 0x00, 0x00, 0x80, 0x3F, 0xCD, 0xCC, 0xCC, 0x3E, 0x00, 0x00, 0x00, 0x40, 0x66, 0x66, 0x66,
        0x3F, 0xCD, 0xCC, 0xCC, 0x3E, 0xA6, 0x9B, 0xC4, 0x3A, 0x9A, 0x99, 0x99, 0x3E, 0x62, 0x64, 0x6F, 0x6F,
        0x72, 0xA4, 0x99, 0x99, 0xB9, 0xA7, 0x99, 0x99, 0xB9, 0x07, 0x00, 0x00, 0xF0, 0x07, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0xF0, 0x07, 0x00, 0x00, 0xF0, 0x87, 0x39, 0x10, 0xFC, 0xC5, 0x00, 0xC1, 0x7F, 0xE0,
        0x07, 0x18, 0x04, 0x02, 0x06, 0x81, 0x05, 0x20, 0xF0, 0x17, 0x8C, 0x80, 0x41, 0xA0, 0x1D, 0x00,
    };
    scene room = furnished_room(1);
    scene back = decoded(stored, sizeof stored);
    assert_same_furnishing(&room, &back);
    assert_same_triangles(&room.mesh, &back.mesh);
    scene_free(&back);
    scene_free(&room);
}

static void assert_refused(const void *data, size_t size, const char *expected) {
    scene room;
    reason why;
    require(!scene_decode(data, size, &room, &why), "accepted %zu bytes", size);
    assert_contains(why.text, expected);
    assert_null(room.floors);
}

TEST(bytes_that_are_cut_short_too_long_or_too_new_are_refused) {
    scene room = furnished_room(3);
    buffer bytes = encoded(&room, SCENE_WHOLE);
    for (size_t size = 0; size < bytes.size; size++) {
        assert_refused(bytes.data, size, size < 5 ? "not a Chicane scene" : "cut short");
    }
    assert_refused(bytes.data, bytes.size + 1, "damaged");
    bytes.data[4] = 2;
    assert_refused(bytes.data, bytes.size, "format 2");
    buffer_free(&bytes);
    scene_free(&room);
}

TEST(damaged_bytes_are_refused_or_give_a_scene_that_encodes_to_them) {
    scene room = furnished_room(3);
    rng rng = rng_seeded(1);
    int refusals = 0;
    for (int i = 0; i < 5000; i++) {
        buffer bytes = encoded(&room, SCENE_WHOLE);
        uint32_t at = rng_below(&rng, (uint32_t)bytes.size);
        bytes.data[at] ^= (uint8_t)(1U << rng_below(&rng, 8));
        scene back;
        if (scene_decode(bytes.data, bytes.size, &back, &(reason){0})) {
            buffer again = encoded(&back, SCENE_WHOLE);
            assert_int_equal(again.size, bytes.size);
            assert_memory_equal(again.data, bytes.data, bytes.size);
            buffer_free(&again);
        } else {
            refusals++;
        }
        scene_free(&back);
        buffer_free(&bytes);
    }
    assert_between(refusals, 1, 4999);
    scene_free(&room);
}

TEST(counts_that_the_bytes_cannot_hold_allocate_nothing) {
    buffer bytes = {0};
    wire out = wire_appender(&bytes);
    wire_count(&out, &(uint32_t){SCENE_MAX_VERTICES}, UINT32_MAX);
    wire_count(&out, &(uint32_t){SCENE_MAX_TRIANGLES}, UINT32_MAX);
    assert_true(wire_finish(&out));
    wire in = wire_reader(bytes.data, bytes.size);
    scene_mesh mesh = {0};
    mesh_decode(&in, &mesh);
    assert_true(in.failed);
    assert_null(mesh.vertices);
    assert_null(mesh.indices);
    buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_comes_back_within_half_a_millimetre_and_encodes_to_the_same_bytes),
        cmocka_unit_test(the_mesh_can_be_left_out),
        cmocka_unit_test(a_scene_stored_in_format_1_still_reads),
        cmocka_unit_test(bytes_that_are_cut_short_too_long_or_too_new_are_refused),
        cmocka_unit_test(damaged_bytes_are_refused_or_give_a_scene_that_encodes_to_them),
        cmocka_unit_test(counts_that_the_bytes_cannot_hold_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
