/* What import.c needs of a scan format. A new one is a file with such a table, and a line in import.c. */
#pragma once

#include "common/import/scan_reader.h"

typedef struct {
    const char *name;
    bool is_typed; /* by people, who mean what they write: nothing is added to it, and no mesh refused */
    bool (*recognises)(json *json);
    uint32_t (*count_rooms)(json *json); /* NULL where a file is always one room */
    void (*read_room)(scan_reader *reader, uint32_t index);
} scan_format;

extern const scan_format chicane_format, mruk_format, iwer_format, older_mruk_format, roomplan_format;

/* Whether the document's "type" is this text. */
bool scan_format_has_type(json *json, const char *type);
