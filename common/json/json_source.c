/* cJSON keeps no positions and bounds neither its recursion nor its memory usefully. One cheap scan makes up
 * for both: outside strings, a value or its key starts at the first character after '[', '{' or ',', and
 * cJSON makes one node for each, in the same order. Before parsing, the scan counts them; after a mistake, it
 * finds the nth again. */
#include "common/json/json_source.h"

#include <iconv.h>
#include <string.h>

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

/* JSON starts with an ASCII character or a byte-order mark, and in UTF-8 never holds a byte 00, FE or FF. So
 * its first two bytes settle the encoding (RFC 4627, section 3). */
static const char *encoding_of(const uint8_t *bytes, size_t size) {
    if (size >= 2 && (bytes[0] == 0x00 || bytes[0] == 0xFE)) {
        return "UTF-16BE";
    }
    return size >= 2 && (bytes[1] == 0x00 || bytes[0] == 0xFF) ? "UTF-16LE" : "UTF-8";
}

/* False at the first bytes that are no character, with `text` holding all that came before them. */
static bool convert_to_utf8(const void *data, size_t size, buffer *text) {
    const char *encoding = encoding_of(data, size);
    if (strcmp(encoding, "UTF-8") != 0) {
        size -= size % 2; /* a tool that knows only bytes may have added a last newline */
    }
    size_t room = size + size / 2; /* two bytes of UTF-16 make at most three */
    buffer_reserve(text, room);
    char *from = (char *)data, *to = (char *)text->data;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter != -1) {
        iconv(converter, &from, &size, &to, &room);
        iconv_close(converter);
    }
    *to = '\0';
    text->size = (size_t)(to - (char *)text->data);
    return size == 0;
}

static void drop_byte_order_marks(buffer *text) {
    size_t skipped = 0;
    while (strncmp(buffer_text(text) + skipped, "\uFEFF", 3) == 0) {
        skipped += 3;
    }
    text->size -= skipped;
    memmove(text->data, text->data + skipped, text->size + 1);
}

static bool decode(const void *data, size_t size, buffer *text, reason *why) {
    bool is_whole = convert_to_utf8(data, size, text);
    drop_byte_order_marks(text);
    size_t length = strlen(buffer_text(text));
    return (is_whole && length == text->size) ||
           refuse_at(text, length, "this is not UTF-8 or UTF-16 text; save the file as JSON in UTF-8", why);
}

/* As cJSON has it. */
static bool is_space(char character) {
    return character != '\0' && (uint8_t)character <= ' ';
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
    if (!decode(data, size, text, why)) {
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

/* The mistakes that people make by hand, known by the character that cJSON stopped at; NULL for any other. */
static const char *explain_typo(const char *start, const char *at) {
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
        const char *typo = explain_typo(start, start + offset - back);
        if (typo) {
            refuse_at(text, offset - back, typo, why);
            return;
        }
    }
    refuse_at(text, offset,
              is_unfinished(text)
                  ? "not valid JSON; the file is cut short, or a bracket or quote is not closed"
                  : "not valid JSON; look for a missing or extra comma, colon or quote",
              why);
}
