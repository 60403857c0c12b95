/* Plain meshes and USD: all of Chicane's own code for them. The libraries run in a process of their own,
 * which tests/e2e/test_meshes.py crashes. */

#include "common/scene/scene_check.h"
#include "server/import/scan_import.h"
#include "server/import/scene_match.h"
#include "server/reader/reader.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/sample_scene.h"

static void match_to_sample(scene *room) {
    scene old = sample_scene(1, 1);
    reason why;
    scene_match_move(&old, room, &(scene_match){0}, &why);
    scene_free(&old);
}

static void check_as_the_reader_does(byte_span input, file_kind kind) {
    file_bytes file = {memory_copy(input.data, input.size, 1), input.size};
    buffer stripped = {0};
    reason why = {0};
    bool is_sound = kind == FILE_OBJ   ? obj_strip(file, &stripped, &why)
                    : kind == FILE_PLY ? ply_check(file, &why)
                    : kind == FILE_GLB ? glb_check(file, &why)
                                       : gltf_check(file, &why);
    require(is_sound || why.text[0] != '\0', "a refusal has no reason");
    buffer_free(&stripped);
    free(file.data);
}

static void run_import(byte_span input) {
    file_kind kind = file_kind_of(input.data, input.size);
    if (kind == FILE_OBJ || kind == FILE_PLY || kind == FILE_GLTF || kind == FILE_GLB) {
        check_as_the_reader_does(input, kind);
    } else if (kind != FILE_ZIP) {
        scene room;
        reason why = {0};
        if (scan_import(input.data, input.size, (scan_import_def){0}, &room, &(scan_report){0}, &why)) {
            match_to_sample(&room);
        } else {
            require(why.text[0] != '\0', "a refusal has no reason");
        }
        scene_free(&room);
    }
}

const fuzz_target import_target = {"import", .run = run_import};

enum { MOST_SHEETS = 40 };

static vec3 take_point(byte_span *input) {
    float numbers[3];
    for (int i = 0; i < 3; i++) {
        numbers[i] = (float)(int8_t)fuzz_take_byte(input) / 32;
    }
    return (vec3){numbers[0], numbers[1], numbers[2]};
}

/* Nine bytes are a parallelogram: a corner and two sides. */
static scene_mesh take_mesh(byte_span *input) {
    scene_mesh mesh = {.vertices = memory_new(MOST_SHEETS, 4 * sizeof(vec3)),
                       .indices = memory_new(MOST_SHEETS, 6 * sizeof(uint32_t))};
    for (uint32_t first = 0; input->size > 0 && first < 4 * MOST_SHEETS; first += 4) {
        vec3 corner = take_point(input), u = take_point(input), v = take_point(input);
        const vec3 corners[] = {corner, vec3_add(corner, u), vec3_add(corner, v),
                                vec3_add(vec3_add(corner, u), v)};
        const uint32_t indices[] = {first, first + 1, first + 2, first + 1, first + 3, first + 2};
        memcpy(mesh.vertices + first, corners, sizeof corners);
        memcpy(mesh.indices + 3 * (size_t)mesh.triangle_count, indices, sizeof indices);
        mesh.vertex_count += 4;
        mesh.triangle_count += 2;
    }
    return mesh;
}

static void run_mesh(byte_span input) {
    uint8_t choices = fuzz_take_byte(&input);
    const mesh_room_def def = {.frame = {choices & 1 ? UP_Y : UP_AUTO, choices & 2 ? UNIT_M : UNIT_AUTO}};
    scene room;
    reason why = {0};
    if (mesh_room_find(take_mesh(&input), def, &room, &(import_report){0}, &(mesh_report){0}, &why)) {
        assert_granted(scene_check(&room, &why));
        match_to_sample(&room);
    } else {
        require(why.text[0] != '\0', "a refusal has no reason");
    }
    scene_free(&room);
}

static void sow_meshes(seed_taker *take) {
    static const int8_t sheets[][9] = {
        {0, 0, 0, 0, 0, 96, 112, 0, 0},  {0, 0, 0, 112, 0, 0, 0, 80, 0}, /* a floor, and four walls */
        {0, 0, 0, 0, 80, 0, 0, 0, 96},   {0, 0, 96, 0, 80, 0, 112, 0, 0},
        {112, 0, 0, 0, 0, 96, 0, 80, 0}, {9, 24, 9, 20, 0, 5, -8, 0, 30}, /* a table */
        {60, 6, 0, 0, 0, 96, 52, 0, 0},  {40, 0, 50, 0, 80, 0, 9, 0, 30}, /* a step, and a partition */
        {0, 80, 0, 112, 0, 0, 0, 0, 96},
    };
    for (size_t count = 5; count <= COUNT_OF(sheets); count += 2) {
        buffer seed = {0};
        buffer_append(&seed, &(uint8_t){count == 5 ? 0 : 3}, 1);
        buffer_append(&seed, sheets, count * sizeof *sheets);
        take(&seed);
    }
}

const fuzz_target mesh_target = {"mesh", .run = run_mesh, .sow = sow_meshes};
