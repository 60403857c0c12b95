/* Bit packing, least significant bit first.
 *
 * A wire either reads or writes, and every call takes a pointer to its value. So one function describes a
 * format for both directions, and the two cannot drift apart. Writing never changes a value.
 *
 * A failure (past the end, out of range) sticks, and every later read gives the lowest value allowed.
 * So a format's function needs no checks of its own, and its loops stay bounded: look at `failed` once. */
#pragma once

#include "common/base/buffer.h"
#include "common/math/vec.h"

typedef struct {
    bool reading;
    bool failed;
    const uint8_t *source;
    uint8_t *target;
    buffer *growing;
    size_t capacity; /* bytes */
    size_t used;     /* bytes moved to or from `pending` */
    uint64_t pending;
    int pending_bits;
} wire;

wire wire_reader(const void *data, size_t size);

/* Fails rather than pass `capacity`. */
wire wire_writer(void *data, size_t capacity);

/* Appends to a buffer. */
wire wire_appender(buffer *buffer);

/* Pads a writer to a whole byte, after which `used` is its size; requires a reader to be at its end.
 * True if all went well. */
bool wire_finish(wire *wire);

/* Fails the wire unless `condition` holds. Returns whether the wire is still good. */
bool wire_require(wire *wire, bool condition);

/* Whether a reader has `bits` left: ask before allocating for a count that it gave. Always true of a writer.
 */
bool wire_has_bits(const wire *wire, uint64_t bits);

/* From 0 to 32 bits. */
void wire_bits(wire *wire, uint32_t *value, int bits);
void wire_bool(wire *wire, bool *value);
void wire_u64(wire *wire, uint64_t *value);

/* Exponential-Golomb: 2 * floor(log2(value + 1)) + 1 bits, so a limit can rise without changing a format. */
void wire_count(wire *wire, uint32_t *value, uint32_t max);

/* Zigzag, then exponential-Golomb with `low_bits` plain bits after it: about log2 of the usual size. */
void wire_signed(wire *wire, int32_t *value, int low_bits);

/* All 32 bits, whatever they mean: check that it is finite where that matters. */
void wire_float(wire *wire, float *value);
void wire_vec3(wire *wire, vec3 *value);

/* Starts at the next whole byte. */
void wire_bytes(wire *wire, void *data, size_t size);

/* Bytes that stay where they are: a reader's point into its source. */
typedef struct {
    const uint8_t *data;
    size_t size;
} byte_span;

/* `size` bytes from the next whole byte, without copying them when reading. */
void wire_span(wire *wire, byte_span *span, size_t size);

/* Everything from the next whole byte to the end. */
void wire_rest(wire *wire, byte_span *span);

/* A count, then that many bytes of printable UTF-8. `size` includes the terminator. */
void wire_text(wire *wire, char *text, size_t size);

/* An enumeration with values below `count`, as a count. */
#define wire_enum(wire, field, count)            \
    do {                                         \
        uint32_t number_ = (uint32_t)(*(field)); \
        wire_count(wire, &number_, (count)-1);   \
        if ((wire)->reading) {                   \
            *(field) = number_;                  \
        }                                        \
    } while (0)
