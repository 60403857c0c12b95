#include "common/import/file_kind.h"

#include <stdint.h>
#include <string.h>

#include "common/base/memory.h"

enum { STL_HEADER_SIZE = 84, STL_TRIANGLE_SIZE = 50 };

typedef struct {
    const char *at, *end;
} span;

static const struct {
    const char *start;
    const char *what;
} UNREAD[] = {
    {"PXR-USDC", "binary USD (USDC)"},
    {"Kaydara FBX", "FBX"},
    {"; FBX", "FBX"},
    {"solid", "STL"},
    {"LASF", "a LAS point cloud"},
    {"ASTM-E57", "an E57 point cloud"},
    {"# .PCD", "a PCD point cloud"},
    {"DRACO", "Draco"},
    {"BLENDER", "a Blender file"},
    {"ISO-10303", "STEP or IFC"},
    {"AC10", "a DWG drawing"},
    {"0\nSECTION", "a DXF drawing"},
    {"0\r\nSECTION", "a DXF drawing"},
    {"bplist", "an Apple property list"},
    {"%PDF", "a PDF document"},
    {"\x89PNG", "a PNG picture"},
    {"\xFF\xD8\xFF", "a JPEG picture"},
    {"\x1F\x8B", "compressed with gzip, as a Gaussian splat in SPZ is"},
    {"7z\xBC\xAF", "a 7-Zip archive"},
    {"Rar!", "a RAR archive"},
    {"newmtl", "an OBJ's materials (MTL), without the mesh"},
    {"version https://git-lfs", "a Git LFS pointer, in place of the file itself"},
};

static bool starts_with(span text, const char *start) {
    size_t length = strlen(start);
    return (size_t)(text.end - text.at) >= length && memcmp(text.at, start, length) == 0;
}

static bool holds(span text, const char *part) {
    return memmem(text.at, (size_t)(text.end - text.at), part, strlen(part));
}

static bool is_among(span text, const char *characters) {
    return text.at < text.end && *text.at && strchr(characters, *text.at);
}

static span past_blanks(span text) {
    while (is_among(text, " \t\r\n")) {
        text.at++;
    }
    return text;
}

static span first_words(const void *data, size_t size) {
    span text = {data, (const char *)data + size};
    text.at += starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    return past_blanks(text);
}

static span past_comments(span text) {
    while (is_among(text, "#")) {
        while (text.at < text.end && !is_among(text, "\r\n")) {
            text.at++;
        }
        text = past_blanks(text);
    }
    return text;
}

static bool is_obj(span text) {
    static const char *const statements[] = {"v", "vn", "vt", "f", "o", "g", "s", "mtllib", "usemtl"};
    text = past_comments(text);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        if (starts_with(text, statements[i]) &&
            is_among((span){text.at + strlen(statements[i]), text.end}, " \t\r\n")) {
            return true;
        }
    }
    return false;
}

static bool is_binary_stl(const void *data, size_t size) {
    uint32_t count = 0;
    if (size > STL_HEADER_SIZE) {
        memcpy(&count, (const char *)data + STL_HEADER_SIZE - sizeof count, sizeof count);
    }
    return count > 0 && size == STL_HEADER_SIZE + (uint64_t)count * STL_TRIANGLE_SIZE;
}

/* NULL unless it is a format that is known and not read. */
static const char *unread_format(const void *data, size_t size) {
    span text = first_words(data, size);
    for (size_t i = 0; i < COUNT_OF(UNREAD); i++) {
        if (starts_with(text, UNREAD[i].start) || starts_with(past_comments(text), UNREAD[i].start)) {
            return UNREAD[i].what;
        }
    }
    if (is_binary_stl(data, size)) {
        return "STL";
    }
    if (is_among(text, "<")) {
        return holds(text, "<COLLADA") ? "COLLADA (DAE)" : "XML or a web page";
    }
    return is_among(text, "-0123456789") && holds(text, " ") && holds(text, "\n")
               ? "a list of numbers, such as an XYZ or PTS point cloud"
               : NULL;
}

file_kind file_kind_of(const void *data, size_t size) {
    if (size == 0) {
        return FILE_JSON;
    }
    span text = first_words(data, size);
    if (is_among(text, "{")) {
        bool is_gltf = holds(text, "\"asset\"") && (holds(text, "\"meshes\"") || holds(text, "\"nodes\"") ||
                                                    holds(text, "\"accessors\""));
        return is_gltf ? FILE_GLTF : FILE_JSON;
    }
    static const struct {
        const char *start;
        file_kind kind;
    } marked[] = {
        {"glTF", FILE_GLB}, {"ply", FILE_PLY}, {"PLY", FILE_PLY}, {"#usda", FILE_USDA}, {"PK", FILE_ZIP}};
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
        if (starts_with(text, marked[i].start)) {
            return marked[i].kind;
        }
    }
    if (is_obj(text)) {
        return FILE_OBJ;
    }
    return unread_format(data, size) ? FILE_UNREAD : FILE_JSON;
}

const char *file_kind_name(file_kind kind) {
    static const char *const names[FILE_UNREAD] = {"JSON", "OBJ", "PLY", "glTF", "GLB", "USD", "USDZ or ZIP"};
    return names[kind];
}

void file_kind_explain(const void *data, size_t size, reason *why) {
    reason_set(why, "the file is %s, which Chicane does not read; " FILE_KIND_ADVICE,
               unread_format(data, size));
}
