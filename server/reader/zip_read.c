#include <fnmatch.h>
#include <string.h>
#include <zip.h>

#include "common/import/import.h"
#include "server/reader/reader.h"

enum { MOST_ENTRIES = 10000 };

/* Of a binary layer, the first bytes are enough to tell what it is. */
static bool append_layer(zip_t *archive, zip_uint64_t index, buffer *entries, reason *why) {
    zip_file_t *layer = zip_fopen_index(archive, index, 0);
    if (!layer) {
        return refuse(why, "the archive cannot be unpacked (%s); export it again", zip_strerror(archive));
    }
    char piece[1 << 16];
    zip_int64_t size = 0;
    size_t length = 0;
    do {
        size = zip_fread(layer, piece, sizeof piece);
        length = strnlen(piece, size > 0 ? (size_t)size : 0);
        buffer_append(entries, piece, length);
    } while (size > 0 && length == (size_t)size && entries->size <= IMPORT_MAX_SIZE);
    zip_fclose(layer);
    if (entries->size > IMPORT_MAX_SIZE) {
        return refuse(why, "the archive unpacks to more than the limit of %d MiB", IMPORT_MAX_SIZE >> 20);
    }
    return size >= 0 || refuse(why, "the archive is damaged; copy or export it again");
}

bool zip_read(file_bytes file, buffer *entries, reason *why) {
    zip_source_t *source = zip_source_buffer_create(file.data, file.size, 0, NULL);
    zip_t *archive = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!archive) {
        return refuse(why, "the USDZ or ZIP archive is cut short or damaged; copy or export it again");
    }
    zip_int64_t count = zip_get_num_entries(archive, 0);
    bool is_read =
        count <= MOST_ENTRIES || refuse(why, "the archive has more than the limit of %d files", MOST_ENTRIES);
    for (zip_int64_t i = 0; i < count && is_read; i++) {
        const char *name = zip_get_name(archive, (zip_uint64_t)i, 0);
        name = name ? name : "";
        buffer_append(entries, name, strlen(name) + 1);
        if (fnmatch("*.usd?([ac])", name, FNM_CASEFOLD | FNM_EXTMATCH) == 0) {
            is_read = append_layer(archive, (zip_uint64_t)i, entries, why);
        }
        buffer_append(entries, "", 1);
    }
    zip_discard(archive);
    return is_read;
}
