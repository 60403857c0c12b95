#include <ctype.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/reader/reader.h"

enum { WORD_SIZE = 64, MOST_CORNERS = 10000, MOST_VERTICES = 3 * SCENE_MAX_TRIANGLES };

typedef struct {
    const char *at, *end;
    uint32_t line;
    char word[WORD_SIZE]; /* cut to fit */
    buffer *stripped;
    uint32_t vertex_count, triangle_count, highest_index;
    bool *is_used; /* by vertex, from 1 */
} stripper;

static bool is_line_end(const stripper *obj, const char *at) {
    return at == obj->end || *at == '\n' || *at == '\r';
}

static void next_line(stripper *obj) {
    while (!is_line_end(obj, obj->at)) {
        obj->at++;
    }
    obj->at += obj->end - obj->at > 1 && obj->at[0] == '\r' && obj->at[1] == '\n';
    obj->at += obj->at < obj->end;
    obj->line++;
}

/* False at the end of the statement. */
static bool next_word(stripper *obj) {
    while (!is_line_end(obj, obj->at) && (isblank((uint8_t)*obj->at) || *obj->at == '\\')) {
        if (*obj->at++ == '\\' && is_line_end(obj, obj->at)) {
            next_line(obj);
        }
    }
    size_t length = 0;
    for (; !is_line_end(obj, obj->at) && !isblank((uint8_t)*obj->at) && *obj->at != '#' && *obj->at != '\\';
         obj->at++) {
        obj->word[length] = *obj->at;
        length += length < WORD_SIZE - 1;
    }
    obj->word[length] = '\0';
    return length > 0;
}

static void keep_word(stripper *obj, size_t length) {
    buffer_append(obj->stripped, " ", 1);
    buffer_append(obj->stripped, obj->word, length);
}

static bool refuse_statement(const stripper *obj, const char *expected, reason *why) {
    return obj->at == obj->end
               ? refuse(why, "the file is cut short, in line %u; copy or export it again", obj->line)
               : refuse(why, "line %u: expected %s", obj->line, expected);
}

/* Colours may follow. Some programs write their own language's decimal comma, which Assimp takes. */
static bool keep_vertex(stripper *obj, reason *why) {
    buffer_append(obj->stripped, "\nv", 2);
    for (int i = 0; i < 3; i++) {
        if (!next_word(obj) || obj->word[strspn(obj->word, "0123456789+-.,eE")] != '\0') {
            return refuse_statement(obj, "a vertex to be three finite numbers", why);
        }
        bool lacks_zero = obj->word[0] == '.';
        buffer_append(obj->stripped, " 0", lacks_zero ? 2 : 1);
        buffer_append(obj->stripped, obj->word, strlen(obj->word));
    }
    return ++obj->vertex_count <= MOST_VERTICES ||
           refuse(why, "the mesh has more than the limit of %d vertices", SCENE_MAX_VERTICES);
}

static bool keep_face(stripper *obj, reason *why) {
    buffer_append(obj->stripped, "\nf", 2);
    uint32_t corners = 0;
    for (; next_word(obj); corners++) {
        char *end = NULL;
        long index = strtol(obj->word, &end, 10);
        index += index < 0 ? (long)obj->vertex_count + 1 : 0;
        if ((*end != '\0' && *end != '/') || index < 1 || index > MOST_VERTICES) {
            return refuse_statement(obj, "each corner of a face to be the index of a vertex", why);
        }
        obj->is_used[index] = true;
        obj->highest_index = index > obj->highest_index ? (uint32_t)index : obj->highest_index;
        keep_word(obj, (size_t)(end - obj->word));
    }
    if (corners < 3 || corners > MOST_CORNERS) {
        return refuse_statement(obj, "a face to have from 3 to 10000 corners", why);
    }
    obj->triangle_count += corners - 2;
    return obj->triangle_count <= SCENE_MAX_TRIANGLES ||
           refuse(why, "the mesh has more than the limit of %d triangles; export it with less detail",
                  SCENE_MAX_TRIANGLES);
}

/* An OBJ has no end mark. One that was cut stops within a line, and has lost the faces of some vertices. */
static bool check_whole(const stripper *obj, reason *why) {
    uint32_t unused = 0;
    for (uint32_t i = 1; i <= obj->vertex_count; i++) {
        unused += !obj->is_used[i];
    }
    if (!is_line_end(obj, obj->end - 1) && unused > obj->vertex_count / 100) {
        return refuse(why, "the file is cut short, in line %u; copy or export it again", obj->line - 1);
    }
    if (obj->triangle_count == 0) {
        return refuse(why,
                      "the file has no faces, so it is a point cloud or is cut short; export it as a mesh");
    }
    return obj->highest_index <= obj->vertex_count ||
           refuse(why, "a face has the index %u, but there are only %u vertices", obj->highest_index,
                  obj->vertex_count);
}

bool obj_strip(file_bytes file, buffer *stripped, reason *why) {
    stripper obj = {file.data, file.data + file.size, .line = 1, .stripped = stripped,
                    .is_used = memory_new(MOST_VERTICES + 1, sizeof(bool))};
    obj.at += file.size > 3 && memcmp(file.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    buffer_printf(stripped, "o mesh");
    bool is_sound = true;
    for (; is_sound && obj.at < obj.end; next_line(&obj)) {
        next_word(&obj);
        is_sound = strcmp(obj.word, "v") == 0 ? keep_vertex(&obj, why)
                                              : strcmp(obj.word, "f") != 0 || keep_face(&obj, why);
    }
    buffer_printf(stripped, "\n");
    is_sound = is_sound && check_whole(&obj, why);
    free(obj.is_used);
    return is_sound;
}
