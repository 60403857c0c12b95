/* cJSON keeps no positions and bounds neither its recursion nor its memory usefully. One cheap scan makes up
 * for both: outside strings, a value or its key starts at the first mark after '[', '{' or ',', and cJSON
 * makes one node for each, in the same order. Before parsing, the scan counts them; after a mistake, it finds
 * the nth again. */
#include "common/json/json_source.h"

#include <string.h>

#include "common/base/text.h"
#include "common/json/json.h"

typedef struct {
    uint32_t line, column;
} place;

static place place_of(const buffer *text, size_t offset) {
    place at = {1, 1};
    for (size_t i = 0; i < offset; i++) {
        uint8_t byte = text->data[i];
        if (byte == '\n' || (byte == '\r' && text->data[i + 1] != '\n')) {
            at = (place){at.line + 1, 1};
        } else if ((byte & 0xC0) != 0x80) {
            at.column++;
        }
    }
    return at;
}

static bool refuse_at(const buffer *text, size_t offset, const char *cause, reason *why) {
    place at = place_of(text, offset);
    return refuse(why, "line %u, column %u: %s", at.line, at.column, cause);
}

static void append_utf8(buffer *text, uint32_t code_point) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int tail = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    uint8_t bytes[4] = {(uint8_t)(leads[tail] | code_point >> 6 * tail)};
    for (int i = 1; i <= tail; i++) {
        bytes[i] = (uint8_t)(0x80 | (code_point >> 6 * (tail - i) & 0x3F));
    }
    buffer_append(text, bytes, (size_t)tail + 1);
}

static uint32_t utf16_unit(const uint8_t *bytes, bool big_endian) {
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

/* A lone surrogate comes out as invalid UTF-8, which is refused later, with its place. */
static void append_utf16(buffer *text, const uint8_t *bytes, size_t size, bool big_endian) {
    for (size_t i = 0; i + 2 <= size; i += 2) {
        uint32_t unit = utf16_unit(bytes + i, big_endian);
        uint32_t next = i + 4 <= size ? utf16_unit(bytes + i + 2, big_endian) : 0;
        if ((unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            unit = 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF));
            i += 2;
        }
        append_utf8(text, unit);
    }
}

/* JSON starts with an ASCII character, so UTF-16 without a mark shows by a zero in its first two bytes. */
static void append_decoded(buffer *text, const uint8_t *bytes, size_t size) {
    enum { MARK = 0xFEFF };
    static const char utf8_mark[] = "\xEF\xBB\xBF";
    for (int big_endian = 0; big_endian < 2 && size >= 2; big_endian++) {
        uint32_t first = utf16_unit(bytes, big_endian);
        if (first == MARK || (first > 0 && first < 0x80)) {
            size_t start = first == MARK ? 2 : 0;
            append_utf16(text, bytes + start, size - start, big_endian);
            return;
        }
    }
    for (; size >= 3 && memcmp(bytes, utf8_mark, 3) == 0; size -= 3) {
        bytes += 3;
    }
    buffer_append(text, bytes, size);
}

static bool check_encoding(const buffer *text, reason *why) {
    for (size_t i = 0; i < text->size;) {
        uint32_t code_point = text->data[i];
        size_t length =
            code_point < 0x80 ? 1 : text_decode(buffer_text(text) + i, text->size - i, &code_point);
        if (length == 0 || code_point == 0) {
            return refuse_at(text, i, "this is not UTF-8 or UTF-16 text; save the file as JSON in UTF-8",
                             why);
        }
        i += length;
    }
    return true;
}

/* As cJSON has it. */
static bool is_space(char mark) {
    return mark != '\0' && (uint8_t)mark <= ' ';
}

static const char *skip_spaces(const char *at) {
    while (is_space(*at)) {
        at++;
    }
    return at;
}

/* From an opening quote to the closing one, or to the last character if there is none. */
static const char *string_end(const char *at) {
    for (at++;; at += 2) {
        at += strcspn(at, "\"\\");
        if (*at == '\0') {
            return at - 1;
        }
        if (*at == '"' || at[1] == '\0') {
            return at;
        }
    }
}

typedef struct {
    const char *at;
    size_t depth, keys;
} scanner;

/* Moves to the start of the next value, or of its key. False at the end of the text. */
static bool scan_to_value(scanner *scan) {
    for (const char *at = scan->at; *at; at++) {
        if (*at == '"') {
            at = string_end(at);
        } else if (*at == ':') {
            scan->keys++;
        } else if (*at == ']' || *at == '}') {
            scan->depth -= scan->depth > 0;
        } else if (*at == '[' || *at == '{' || *at == ',') {
            scan->depth += *at != ',';
            scan->at = skip_spaces(at + 1);
            if (*scan->at != ']' && *scan->at != '}') {
                return true;
            }
        }
    }
    return false;
}

static bool check_limits(const buffer *text, reason *why) {
    scanner scan = {.at = buffer_text(text)};
    for (size_t values = 1; scan_to_value(&scan); values++) {
        if (scan.depth > JSON_MAX_DEPTH) {
            place at = place_of(text, (size_t)(scan.at - buffer_text(text)));
            return refuse(why, "line %u, column %u: nested deeper than the limit of %d levels", at.line,
                          at.column, JSON_MAX_DEPTH);
        }
        if (values + scan.keys >= JSON_MAX_ITEMS) {
            return refuse(why, "more than the limit of %d keys and values", JSON_MAX_ITEMS);
        }
    }
    return true;
}

/* cJSON would silently end a text or a key there. */
static bool check_no_escaped_zero(const buffer *text, reason *why) {
    const char *start = buffer_text(text);
    for (const char *at = strchr(start, '\\'); at && at[1]; at = strchr(at + 2, '\\')) {
        if (strncmp(at, "\\u0000", 6) == 0) {
            return refuse_at(text, (size_t)(at - start), "text cannot hold \\u0000", why);
        }
    }
    return true;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Python and JavaScript tools write NaN and Infinity, which are not JSON. As numbers that overflow they get
 * as far as a getter, whose refusal can say which value it was. */
static void respell_non_numbers(buffer *text) {
    buffer respelt = {0};
    const char *copied = buffer_text(text);
    for (const char *at = strpbrk(copied, "\"NI"); at; at = strpbrk(at + 1, "\"NI")) {
        const char *word = *at == 'N' ? "NaN" : "Infinity";
        if (*at == '"') {
            at = string_end(at);
        } else if (starts_with(at, word)) {
            buffer_append(&respelt, copied, (size_t)(at - copied));
            buffer_append(&respelt, "1e999", strlen("1e999"));
            copied = at + strlen(word);
            at = copied - 1;
        }
    }
    if (respelt.size > 0) {
        buffer_append(&respelt, copied, strlen(copied));
        buffer_free(text);
        *text = respelt;
    }
}

bool json_source_load(const void *data, size_t size, buffer *text, reason *why) {
    append_decoded(text, data, size);
    if (!check_encoding(text, why)) {
        return false;
    }
    if (*skip_spaces(buffer_text(text)) == '\0') {
        return refuse(why, "it is empty; expected JSON");
    }
    respell_non_numbers(text);
    return check_limits(text, why) && check_no_escaped_zero(text, why);
}

uint32_t json_source_line(const buffer *text, size_t ordinal) {
    scanner scan = {.at = skip_spaces(buffer_text(text))};
    for (size_t i = 0; i < ordinal; i++) {
        scan_to_value(&scan);
    }
    return place_of(text, (size_t)(scan.at - buffer_text(text))).line;
}

/* The slips that people make by hand, told by the mark that cJSON stopped at; NULL for any other. */
static const char *slip_at(const char *start, const char *at) {
    const char *before = at;
    while (before > start && (before == at || is_space(*before))) {
        before--;
    }
    if (*before == ',' && (*at == ']' || *at == '}')) {
        return "a comma before a closing bracket; remove the comma";
    }
    if (starts_with(at, "//") || starts_with(at, "/*") || *at == '#') {
        return "JSON has no comments; remove this one";
    }
    if (*at == '\'' || starts_with(at, "\u201C") || starts_with(at, "\u201D")) {
        return "JSON needs straight double quotes (\") here";
    }
    if (at == skip_spaces(start) && *at != '{' && *at != '[') {
        return "this is not JSON, which starts with { or [";
    }
    if (*at == '\\') {
        return "a backslash in text must be doubled";
    }
    return NULL;
}

static bool is_unfinished(const buffer *text) {
    scanner scan = {.at = buffer_text(text)};
    while (scan_to_value(&scan)) {
    }
    return scan.depth > 0;
}

void json_source_explain(const buffer *text, size_t offset, reason *why) {
    const char *start = buffer_text(text);
    /* Where a key should start, cJSON reports the character after the one at fault. */
    for (size_t back = 0; back <= 1 && back <= offset; back++) {
        const char *slip = slip_at(start, start + offset - back);
        if (slip) {
            refuse_at(text, offset - back, slip, why);
            return;
        }
    }
    refuse_at(text, offset,
              is_unfinished(text)
                  ? "not valid JSON; the file is cut short, or a bracket or quote is not closed"
                  : "not valid JSON; look for a missing or extra comma, colon or quote",
              why);
}
