#include "server/http/pages.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/hash.h"
#include "common/base/memory.h"
#include "server/base/files.h"

enum { ADDRESS_SIZE = 128, TAG_SIZE = 24 };

/* Nothing inline runs, nothing loads from elsewhere, and no other site may frame a page. */
static const char SECURITY_HEADERS[] =
    "content-security-policy: default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "
    "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'self'\r\n"
    "referrer-policy: same-origin\r\n";

static const struct {
    const char *ending, *type;
} content_types[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".json", "application/json"},
    {".webmanifest", "application/manifest+json"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".ttf", "font/ttf"},
    {".woff2", "font/woff2"},
};

typedef struct {
    char address[ADDRESS_SIZE];
    buffer plain, compressed;
    char tag[TAG_SIZE];
} page;

struct pages {
    page *list;
    size_t count;
};

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && strcmp(text + length - ending_length, ending) == 0;
}

static bool load_file(pages *pages, const char *path, const char *address, reason *why) {
    if (strlen(address) >= ADDRESS_SIZE) {
        return refuse(why, "%s: a page's address may have at most %d bytes", path, ADDRESS_SIZE - 1);
    }
    pages->list = memory_grow(pages->list, pages->count, sizeof(page));
    page *added = &pages->list[pages->count++];
    *added = (page){0};
    memcpy(added->address, address, strlen(address));
    buffer twin = {0};
    buffer_printf(&twin, "%s.gz", path);
    bool is_read = file_read(path, PAGE_MAX_SIZE, &added->plain, why) &&
                   (access(buffer_text(&twin), F_OK) != 0 ||
                    file_read(buffer_text(&twin), PAGE_MAX_SIZE, &added->compressed, why));
    buffer_free(&twin);
    snprintf(added->tag, sizeof added->tag, "\"%016" PRIx64 "\"",
             hash_bytes(buffer_text(&added->plain), added->plain.size));
    return is_read;
}

/* What follows the first `root_length` bytes of a file's path is its address. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the folders, which the system limits
static bool load_folder(pages *pages, const char *folder, size_t root_length, reason *why) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return errno == ENOENT || refuse(why, "%s: %s", folder, strerror(errno));
    }
    bool is_read = true;
    for (const struct dirent *entry; is_read && (entry = readdir(listing));) {
        if (entry->d_name[0] == '.' || ends_with(entry->d_name, ".gz")) {
            continue;
        }
        buffer joined = {0};
        buffer_printf(&joined, "%s/%s", folder, entry->d_name);
        const char *path = buffer_text(&joined);
        struct stat status;
        is_read = stat(path, &status) == 0 && S_ISDIR(status.st_mode)
                      ? load_folder(pages, path, root_length, why)
                      : load_file(pages, path, path + root_length, why);
        buffer_free(&joined);
    }
    closedir(listing);
    return is_read;
}

pages *pages_load(const char *folder, reason *why) {
    pages *pages = memory_new(1, sizeof *pages);
    if (!load_folder(pages, folder, strlen(folder), why)) {
        reason_prefix(why, "cannot read the web pages: ");
        pages_free(pages);
        return NULL;
    }
    return pages;
}

pages *pages_load_installed(reason *why) {
    char program[PATH_MAX];
    int error = uv_exepath(program, &(size_t){sizeof program});
    if (error) {
        reason_set(why, "cannot find the web pages beside this program: %s", uv_strerror(error));
        return NULL;
    }
    buffer folder = {0};
    buffer_printf(&folder, "%.*s/../share/chicane/pages", (int)(strrchr(program, '/') - program), program);
    pages *pages = pages_load(buffer_text(&folder), why);
    buffer_free(&folder);
    return pages;
}

void pages_free(pages *pages) {
    if (!pages) {
        return;
    }
    for (size_t i = 0; i < pages->count; i++) {
        buffer_free(&pages->list[i].plain);
        buffer_free(&pages->list[i].compressed);
    }
    free(pages->list);
    free(pages);
}

static const page *find_with_ending(const pages *pages, const char *path, size_t length, const char *ending) {
    for (size_t i = 0; pages && i < pages->count; i++) {
        const char *address = pages->list[i].address;
        if (strncmp(address, path, length) == 0 && strcmp(address + length, ending) == 0) {
            return &pages->list[i];
        }
    }
    return NULL;
}

static const page *find(const pages *pages, const char *path) {
    static const char *const endings[] = {"", "/index.html", ".html"};
    size_t length = strlen(path) - ends_with(path, "/");
    const page *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(endings); i++) {
        found = find_with_ending(pages, path, length, endings[i]);
    }
    return found;
}

static const char *content_type_of(const char *address) {
    for (size_t i = 0; i < COUNT_OF(content_types); i++) {
        if (ends_with(address, content_types[i].ending)) {
            return content_types[i].type;
        }
    }
    return "application/octet-stream";
}

/* Naming it with a weight of zero, as in "gzip;q=0", refuses it. */
static bool accepts_gzip(const char *accept_encoding) {
    const char *named = strcasestr(accept_encoding, "gzip");
    const char *weight = named ? memchr(named, '=', strcspn(named, ",")) : NULL;
    return named && (!weight || strtod(weight + 1, NULL) > 0);
}

/* A browser asks again each time and is usually told 304, so it never runs a page from before an upgrade.
 * The tag is weak because both encodings share it. */
bool pages_answer(const pages *pages, const page_request *request, page_answer *answer) {
    const page *page = find(pages, request->path);
    if (!page) {
        return false;
    }
    bool is_compressed = page->compressed.size > 0 && accepts_gzip(request->accept_encoding);
    const buffer *body = is_compressed ? &page->compressed : &page->plain;
    answer->status = strstr(request->if_none_match, page->tag) ? 304 : 200;
    answer->content_type = content_type_of(page->address);
    answer->body = (byte_span){body->data, body->size};
    snprintf(answer->headers, sizeof answer->headers,
             "cache-control: no-cache\r\netag: W/%s\r\nvary: accept-encoding\r\n%s%s", page->tag,
             is_compressed ? "content-encoding: gzip\r\n" : "", SECURITY_HEADERS);
    return true;
}
