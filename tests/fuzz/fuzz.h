/* A fuzz target gives any bytes to something that reads what peers or files say. It returns, or it has found
 * a fault: a sanitizer's report, a failed `require`, a hang, or too much memory.
 *
 * Its inputs start from the files in tests/fuzz/inputs/NAME, where findings are kept too, and from those that
 * its `sow` makes, for formats that are bits and not text. Targets run in a scratch folder. */
#pragma once

#include "common/base/memory.h"
#include "common/games/registry/games.h"
#include "proto/wire.h"
#include "tests/support/check.h"

/* Takes the bytes, leaving the buffer empty. */
typedef void seed_taker(buffer *seed);

typedef struct {
    const char *name;
    void (*run)(byte_span input);
    void (*sow)(seed_taker *take); /* may be NULL */
    void (*close)(void);           /* after the seeds are replayed: frees what it kept; may be NULL */
} fuzz_target;

extern const fuzz_target packet_target, room_target, client_target, web_target, page_target, api_target;
extern const fuzz_target world_target, state_target, replay_target;
extern const fuzz_target scan_target, scene_target, build_target, plan_target, config_target, headset_target;
extern const fuzz_target mesh_target, import_target;
extern const fuzz_target *const fuzz_targets[]; /* ends with NULL */

/* These take from the front of an input, and give zero or nothing once it is used up. */
uint8_t fuzz_take_byte(byte_span *input);
byte_span fuzz_take_record(byte_span *input);                  /* a size in two bytes, then the bytes */
byte_span fuzz_take_until(byte_span *input, const char *mark); /* which is taken too, and not given */

void fuzz_add_byte(buffer *seed, size_t value);
void fuzz_add_record(buffer *seed, const void *data, size_t size);
