#include "proto/wire.h"

#include <string.h>

#include "common/base/text.h"

wire wire_reader(const void *data, size_t size) {
    return (wire){.reading = true, .source = data, .capacity = size};
}

wire wire_writer(void *data, size_t capacity) {
    return (wire){.target = data, .capacity = capacity};
}

wire wire_appender(buffer *buffer) {
    return (wire){.growing = buffer, .capacity = SIZE_MAX};
}

bool wire_require(wire *wire, bool condition) {
    wire->failed |= !condition;
    return !wire->failed;
}

bool wire_has_bits(const wire *wire, uint64_t bits) {
    return !wire->reading ||
           bits <= (uint64_t)(wire->capacity - wire->used) * 8 + (uint64_t)wire->pending_bits;
}

static void emit(wire *wire, const void *data, size_t size) {
    if (size == 0 || !wire_require(wire, size <= wire->capacity - wire->used)) {
        return;
    }
    if (wire->growing) {
        buffer_append(wire->growing, data, size);
    } else {
        memcpy(wire->target + wire->used, data, size);
    }
    wire->used += size;
}

/* `value` must fit in `bits`, at most 32. */
static void put(wire *wire, uint64_t value, int bits) {
    wire->pending |= value << wire->pending_bits;
    wire->pending_bits += bits;
    if (wire->pending_bits >= 32) {
        emit(wire, &wire->pending, 4);
        wire->pending >>= 32;
        wire->pending_bits -= 32;
    }
}

static uint32_t take(wire *wire, int bits) {
    while (wire->pending_bits < bits && wire_require(wire, wire->used < wire->capacity)) {
        wire->pending |= (uint64_t)wire->source[wire->used++] << wire->pending_bits;
        wire->pending_bits += 8;
    }
    if (wire->failed) {
        return 0;
    }
    uint32_t value = (uint32_t)(wire->pending & ((UINT64_C(1) << bits) - 1));
    wire->pending >>= bits;
    wire->pending_bits -= bits;
    return value;
}

/* Padding is zero, so each value has exactly one encoding. */
static void align(wire *wire) {
    if (wire->reading) {
        wire_require(wire, wire->pending == 0);
    } else {
        emit(wire, &wire->pending, (size_t)(wire->pending_bits + 7) / 8);
    }
    wire->pending = 0;
    wire->pending_bits = 0;
}

bool wire_finish(wire *wire) {
    align(wire);
    return wire_require(wire, !wire->reading || wire->used == wire->capacity);
}

void wire_bits(wire *wire, uint32_t *value, int bits) {
    if (wire->reading) {
        *value = take(wire, bits);
    } else if (wire_require(wire, (uint64_t)*value >> bits == 0)) {
        put(wire, *value, bits);
    }
}

void wire_bool(wire *wire, bool *value) {
    if (wire->reading) {
        *value = take(wire, 1);
    } else {
        put(wire, *value, 1);
    }
}

void wire_u64(wire *wire, uint64_t *value) {
    if (wire->reading) {
        uint64_t low = take(wire, 32);
        *value = low | (uint64_t)take(wire, 32) << 32;
    } else {
        put(wire, *value & UINT32_MAX, 32);
        put(wire, *value >> 32, 32);
    }
}

/* As many zeros as value + 1 has bits below its highest, a one, then those bits. */
static void put_golomb(wire *wire, uint32_t value) {
    uint64_t biased = (uint64_t)value + 1;
    int bits = 63 - __builtin_clzll(biased);
    put(wire, 0, bits);
    put(wire, 1, 1);
    put(wire, biased - (UINT64_C(1) << bits), bits);
}

static uint32_t take_golomb(wire *wire, uint32_t max) {
    int bits = 0;
    while (take(wire, 1) == 0) {
        if (!wire_require(wire, ++bits <= 32)) {
            return 0;
        }
    }
    uint64_t value = (UINT64_C(1) << bits) + take(wire, bits) - 1;
    return wire_require(wire, value <= max) ? (uint32_t)value : 0;
}

void wire_count(wire *wire, uint32_t *value, uint32_t max) {
    if (wire->reading) {
        *value = take_golomb(wire, max);
    } else if (wire_require(wire, *value <= max)) {
        put_golomb(wire, *value);
    }
}

void wire_signed(wire *wire, int32_t *value, int low_bits) {
    if (wire->reading) {
        uint32_t zigzag = take_golomb(wire, UINT32_MAX >> low_bits) << low_bits;
        zigzag |= take(wire, low_bits);
        *value = (int32_t)(zigzag >> 1 ^ -(zigzag & 1));
    } else {
        uint32_t zigzag = (uint32_t)*value << 1 ^ -(uint32_t)(*value < 0);
        put_golomb(wire, zigzag >> low_bits);
        put(wire, zigzag & ((1U << low_bits) - 1), low_bits);
    }
}

void wire_float(wire *wire, float *value) {
    uint32_t word = 0;
    if (wire->reading) {
        word = take(wire, 32);
        memcpy(value, &word, sizeof word);
    } else {
        memcpy(&word, value, sizeof word);
        put(wire, word, 32);
    }
}

void wire_vec3(wire *wire, vec3 *value) {
    wire_float(wire, &value->x);
    wire_float(wire, &value->y);
    wire_float(wire, &value->z);
}

void wire_bytes(wire *wire, void *data, size_t size) {
    align(wire);
    if (!wire->reading) {
        emit(wire, data, size);
    } else if (size > 0 && wire_require(wire, size <= wire->capacity - wire->used)) {
        memcpy(data, wire->source + wire->used, size);
        wire->used += size;
    } else if (size > 0) {
        memset(data, 0, size);
    }
}

void wire_span(wire *wire, byte_span *span, size_t size) {
    align(wire);
    if (!wire->reading) {
        emit(wire, span->data, size);
    } else if (wire_require(wire, size <= wire->capacity - wire->used)) {
        *span = (byte_span){wire->source + wire->used, size};
        wire->used += size;
    } else {
        *span = (byte_span){wire->source, 0};
    }
}

void wire_rest(wire *wire, byte_span *span) {
    wire_span(wire, span, wire->reading ? wire->capacity - wire->used : span->size);
}

void wire_text(wire *wire, char *text, size_t size) {
    uint32_t length = wire->reading ? 0 : (uint32_t)strlen(text);
    wire_require(wire, wire->reading || text_is_printable(text));
    wire_count(wire, &length, (uint32_t)size - 1);
    wire_bytes(wire, text, length);
    if (wire->reading) {
        text[length] = '\0';
        if (!wire_require(wire, strlen(text) == length && text_is_printable(text))) {
            text[0] = '\0';
        }
    }
}
