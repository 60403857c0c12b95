#include "server/geometry/floor_plan.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"

#define WALL_SHARE 0.15 /* the risers of steps are less */

enum { WORD_SIZE = 128, QUOTE_SIZE = 40 };

typedef struct {
    const char *at, *end;
    uint32_t line;
    char word[WORD_SIZE];
    bool is_word_cut;
} reader;

/* What the format defines that says nothing about a floor. */
static const char *const SKIPPED[] = {
    "vt",     "vn",  "vp",    "o",        "g",        "s",      "l",      "p",          "mg",       "usemtl",
    "mtllib", "lod", "bevel", "c_interp", "d_interp", "maplib", "usemap", "shadow_obj", "trace_obj"};

void floor_plan_add_vertex(floor_plan *plan, plan_vertex vertex) {
    plan->vertices = memory_grow(plan->vertices, plan->vertex_count, sizeof vertex);
    plan->vertices[plan->vertex_count++] = vertex;
}

void floor_plan_add_corner(floor_plan *plan, uint32_t vertex) {
    plan->corners = memory_grow(plan->corners, plan->corner_count, sizeof vertex);
    plan->corners[plan->corner_count++] = vertex;
}

void floor_plan_end_face(floor_plan *plan) {
    plan->face_ends = memory_grow(plan->face_ends, plan->face_count, sizeof *plan->face_ends);
    plan->face_ends[plan->face_count++] = plan->corner_count;
}

void floor_plan_free(floor_plan *plan) {
    free(plan->vertices);
    free(plan->corners);
    free(plan->face_ends);
    *plan = (floor_plan){0};
}

bool floor_plan_has_walls(const floor_plan *plan) {
    double upright = 0, level = 0;
    for (uint32_t face = 0; face < plan->face_count; face++) {
        const uint32_t *corners = &plan->corners[floor_plan_face_start(plan, face)];
        plan_vertex first = plan->vertices[corners[0]];
        for (uint32_t i = 2; i < plan->face_ends[face] - floor_plan_face_start(plan, face); i++) {
            plan_vertex b = plan->vertices[corners[i - 1]], c = plan->vertices[corners[i]];
            vec2d to_b = vec2d_sub(b.at, first.at), to_c = vec2d_sub(c.at, first.at);
            double from_above = fabs(vec2d_cross(to_b, to_c));
            double from_side =
                vec2d_distance(vec2d_scale(to_b, c.y - first.y), vec2d_scale(to_c, b.y - first.y));
            *(from_side > 2 * from_above ? &upright : &level) += hypot(from_above, from_side);
        }
    }
    return upright > WALL_SHARE * (upright + level) && level > 0;
}

/* A line ends in LF, CR or both. */
static bool is_line_end(const reader *reader, const char *at) {
    return at == reader->end || *at == '\n' || *at == '\r';
}

static void next_line(reader *reader) {
    while (!is_line_end(reader, reader->at)) {
        reader->at++;
    }
    reader->at += reader->end - reader->at > 1 && reader->at[0] == '\r' && reader->at[1] == '\n';
    reader->at += reader->at < reader->end;
    reader->line++;
}

static bool is_continued(const reader *reader) {
    return *reader->at == '\\' && is_line_end(reader, reader->at + 1);
}

static bool is_in_word(const reader *reader) {
    return !is_line_end(reader, reader->at) && *reader->at != ' ' && *reader->at != '\t' &&
           *reader->at != '#' && !is_continued(reader);
}

/* False at the end of the statement. */
static bool next_word(reader *reader) {
    while (!is_in_word(reader)) {
        if (is_line_end(reader, reader->at) || *reader->at == '#') {
            return false;
        }
        if (is_continued(reader)) {
            next_line(reader);
        } else {
            reader->at++;
        }
    }
    size_t length = 0;
    for (; is_in_word(reader); reader->at++, length++) {
        if (length < WORD_SIZE - 1) {
            reader->word[length] = (char)(*reader->at ? *reader->at : '\x7f');
        }
    }
    reader->is_word_cut = length >= WORD_SIZE;
    reader->word[reader->is_word_cut ? WORD_SIZE - 1 : length] = '\0';
    return true;
}

static bool refuse_word(const reader *reader, const char *expected, reason *why) {
    char quote[QUOTE_SIZE];
    text_copy(quote, sizeof quote, reader->word);
    return text_is_printable(quote) ? refuse(why, "\"%s\" is not %s", quote, expected)
                                    : refuse(why, "this is not text; expected %s", expected);
}

/* What follows the third number is a weight or a colour. */
static bool read_vertex(reader *reader, floor_plan *plan, reason *why) {
    double numbers[3];
    for (int i = 0; i < 3; i++) {
        if (!next_word(reader)) {
            return refuse(why, "a vertex needs x, y and z, but this has %d of them", i);
        }
        char *rest = NULL;
        numbers[i] = strtod(reader->word, &rest);
        if (*rest || reader->is_word_cut || !(fabs(numbers[i]) <= PLAN_MAX_REACH)) {
            return refuse_word(reader, "a number from -100000000 to 100000000", why);
        }
    }
    floor_plan_add_vertex(plan, (plan_vertex){{numbers[0], numbers[2]}, numbers[1]});
    return true;
}

static bool read_face(reader *reader, floor_plan *plan, reason *why) {
    uint32_t first = plan->corner_count;
    while (next_word(reader)) {
        char *rest = NULL;
        long long number = strtoll(reader->word, &rest, 10);
        if (rest == reader->word || (*rest && (*rest != '/' || rest[strspn(rest, "/-0123456789")]))) {
            return refuse_word(reader, "the number of a vertex, such as 7 or 7/2/1", why);
        }
        long long index = number < 0 ? number + plan->vertex_count : number - 1;
        if (index < 0 || index >= plan->vertex_count) {
            return refuse(why, "there is no vertex %lld: they count from 1, and %u come before this line",
                          number, plan->vertex_count);
        }
        if (plan->corner_count == PLAN_MAX_CORNERS) {
            return refuse(why, "the faces have more than %d corners in all", PLAN_MAX_CORNERS);
        }
        floor_plan_add_corner(plan, (uint32_t)index);
    }
    if (plan->corner_count - first < 3) {
        return refuse(why, "a face needs three vertices or more, but this has %u",
                      plan->corner_count - first);
    }
    floor_plan_end_face(plan);
    return true;
}

static bool read_statement(reader *reader, floor_plan *plan, reason *why) {
    if (strcmp(reader->word, "v") == 0) {
        return read_vertex(reader, plan, why);
    }
    if (strcmp(reader->word, "f") == 0) {
        return read_face(reader, plan, why);
    }
    for (size_t i = 0; i < COUNT_OF(SKIPPED); i++) {
        if (strcmp(reader->word, SKIPPED[i]) == 0) {
            return true;
        }
    }
    return refuse_word(reader, "a statement of a polygon OBJ file, such as v or f", why);
}

bool floor_plan_read(floor_plan *plan, const char *text, size_t size, reason *why) {
    const char byte_order_mark[] = {'\xEF', '\xBB', '\xBF'};
    *plan = (floor_plan){0};
    reader reader = {.at = text, .end = text + size, .line = 1};
    if (size >= sizeof byte_order_mark && memcmp(text, byte_order_mark, sizeof byte_order_mark) == 0) {
        reader.at += sizeof byte_order_mark;
    }
    for (; reader.at < reader.end; next_line(&reader)) {
        if (next_word(&reader) && !read_statement(&reader, plan, why)) {
            reason_prefix(why, "line %u: ", reader.line);
            floor_plan_free(plan);
            return false;
        }
    }
    return true;
}
