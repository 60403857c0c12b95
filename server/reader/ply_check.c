#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/reader/reader.h"

enum { MOST_HEADER_SIZE = 1 << 16, MOST_ITEMS = 3 * SCENE_MAX_TRIANGLES };

typedef struct {
    bool is_text, is_splat;
    uint64_t count; /* of the element that is being described */
    bool is_face;
    uint64_t face_count, item_count, most_count;
    uint64_t least_size; /* of the binary form */
} ply_header;

static uint64_t size_of_type(const char *type) {
    static const struct {
        const char *part;
        uint64_t size;
    } types[] = {{"char", 1}, {"8", 1}, {"short", 2}, {"16", 2}, {"double", 8}, {"64", 8}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strstr(type, types[i].part)) {
            return types[i].size;
        }
    }
    return 4;
}

static void read_header_line(const char *line, ply_header *header) {
    char words[5][32] = {0};
    sscanf(line, "%31s %31s %31s %31s %31s", words[0], words[1], words[2], words[3], words[4]);
    if (strcmp(words[0], "format") == 0) {
        header->is_text = strcmp(words[1], "ascii") == 0;
    } else if (strcmp(words[0], "element") == 0) {
        header->count = strtoull(words[2], NULL, 10);
        header->is_face = strcmp(words[1], "face") == 0 || strcmp(words[1], "tristrips") == 0;
        header->face_count += header->is_face ? header->count : 0;
        header->item_count += header->count;
        header->most_count = header->count > header->most_count ? header->count : header->most_count;
    } else if (strcmp(words[0], "property") == 0 && strcmp(words[1], "list") == 0) {
        uint64_t corners = header->is_face && strncmp(words[4], "vertex_ind", 10) == 0 ? 3 : 0;
        header->least_size += header->count * (size_of_type(words[2]) + corners * size_of_type(words[3]));
    } else if (strcmp(words[0], "property") == 0) {
        header->least_size += header->count * size_of_type(words[1]);
        header->is_splat |= strcmp(words[2], "f_dc_0") == 0 || strcmp(words[2], "packed_position") == 0;
    }
}

static ply_header read_header(const char *text, size_t size) {
    ply_header header = {0};
    char *copy = strndup(text, size);
    char *rest = NULL;
    for (const char *line = strtok_r(copy, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        read_header_line(line, &header);
    }
    free(copy);
    return header;
}

/* A last line with no end counts only if it can be a whole triangle. */
static uint64_t count_lines(const char *at, const char *end) {
    uint64_t lines = 0, words = 0;
    for (; at < end; at++) {
        bool is_end = *at == '\n' || *at == '\r';
        lines += is_end && words > 0;
        words = is_end ? 0 : words + (*at > ' ' && at[-1] <= ' ');
    }
    return lines + (words >= 4);
}

/* Assimp 5.2 takes a first byte that looks like the end of a line for part of the header, and then reads
 * every number out of step. It is the lowest byte of a coordinate, or the highest of one that is nought
 * either way. */
static void disguise_first_byte(char *body, const char *end) {
    body += end - body > 1 && body[0] == '\r' && body[1] == '\n';
    if (end - body > 1 && (body[1] == '\n' || body[1] == '\r')) {
        body[1] = '\v';
    }
}

bool ply_check(file_bytes file, reason *why) {
    static const char last_word[] = "end_header";
    const char *end = file.data + file.size;
    char *body = memmem(file.data, file.size < MOST_HEADER_SIZE ? file.size : MOST_HEADER_SIZE, last_word,
                        sizeof last_word - 1);
    if (!body) {
        return refuse(why, "the file is cut short, in its header; copy or export it again");
    }
    ply_header header = read_header(file.data, (size_t)(body - file.data));
    body += sizeof last_word - 1;
    if (header.face_count == 0) {
        return refuse(why, "the file is %s, with no faces; export it as a mesh, in GLB, OBJ or PLY",
                      header.is_splat ? "a Gaussian splat" : "a point cloud");
    }
    if (header.most_count > MOST_ITEMS || header.face_count > SCENE_MAX_TRIANGLES) {
        return refuse(
            why, "the header counts %llu vertices or faces; the limit is %d, so export it with less detail",
            (unsigned long long)header.most_count, SCENE_MAX_TRIANGLES);
    }
    if (!header.is_text) {
        disguise_first_byte(body, end);
    }
    bool is_whole = header.is_text ? count_lines(body, end) >= header.item_count
                                   : (uint64_t)(end - body) > header.least_size;
    return is_whole ||
           refuse(why,
                  "the file is cut short of the %llu faces that its header counts; copy or export it again",
                  (unsigned long long)header.face_count);
}
