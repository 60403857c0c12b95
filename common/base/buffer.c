#include "common/base/buffer.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "common/base/memory.h"

void buffer_reserve(buffer *buffer, size_t more) {
    size_t needed = buffer->size + more + 1;
    if (needed > buffer->capacity || !buffer->data) {
        buffer->capacity = needed > 2 * buffer->capacity ? needed : 2 * buffer->capacity;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
    }
}

void buffer_append(buffer *buffer, const void *data, size_t size) {
    buffer_reserve(buffer, size);
    if (size > 0) {
        memcpy(buffer->data + buffer->size, data, size);
    }
    buffer->size += size;
    buffer->data[buffer->size] = 0;
}

void buffer_printf(buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) {
        return;
    }
    buffer_reserve(buffer, (size_t)length);
    va_start(arguments, format);
    vsnprintf((char *)buffer->data + buffer->size, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->size += (size_t)length;
}

bool buffer_drain(buffer *buffer, FILE *stream, size_t max_size, reason *why) {
    if (!stream) {
        return refuse(why, "%s", strerror(errno));
    }
    char piece[1 << 16];
    for (size_t size = 1; size > 0 && buffer->size <= max_size;) {
        size = fread(piece, 1, sizeof piece, stream);
        buffer_append(buffer, piece, size);
    }
    int error = ferror(stream) ? errno : 0;
    fclose(stream);
    if (error) {
        return refuse(why, "%s", strerror(error));
    }
    return buffer->size <= max_size || refuse(why, "larger than the limit of %zu bytes", max_size);
}

const char *buffer_text(const buffer *buffer) {
    return buffer->size > 0 ? (const char *)buffer->data : "";
}

void buffer_free(buffer *buffer) {
    free(buffer->data);
    memset(buffer, 0, sizeof *buffer);
}
