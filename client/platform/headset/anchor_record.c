#include "client/platform/headset/anchor_record.h"

#include <sodium.h>
#include <stdio.h>

#define HEADING "chicane-anchor 1"

enum { HEX_SIZE = 2 * sizeof(content_id) + 1 };

static bool parse_id(const char hex[HEX_SIZE], content_id *id) {
    return sodium_hex2bin(id->bytes, sizeof id->bytes, hex, HEX_SIZE - 1, NULL, NULL, NULL) == 0;
}

bool anchor_record_parse(const char *text, anchor_record *record) {
    char uuid[HEX_SIZE] = {0};
    char frame_id[HEX_SIZE] = {0};
    return sscanf(text, HEADING "%*[ ]%32s %32s", uuid, frame_id) == 2 && parse_id(uuid, &record->uuid) &&
           parse_id(frame_id, &record->frame_id);
}

void anchor_record_format(const anchor_record *record, char text[ANCHOR_RECORD_SIZE]) {
    char uuid[HEX_SIZE];
    char frame_id[HEX_SIZE];
    sodium_bin2hex(uuid, sizeof uuid, record->uuid.bytes, sizeof record->uuid.bytes);
    sodium_bin2hex(frame_id, sizeof frame_id, record->frame_id.bytes, sizeof record->frame_id.bytes);
    snprintf(text, ANCHOR_RECORD_SIZE, HEADING " %s %s\n", uuid, frame_id);
}
