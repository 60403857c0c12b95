/* The files of the console, /play and /watch.
 *
 * They are read once, at the start. So no request touches the disk or names a path on it, and an upgrade
 * cannot hand a running daemon's browsers half of the next version. In the folder, NAME.gz is NAME
 * compressed, and PLACE/index.html, or failing that PLACE.html, answers for /PLACE and /PLACE/. */
#pragma once

#include "proto/wire.h"

enum { PAGE_MAX_SIZE = 16 << 20, PAGE_HEADERS_SIZE = 512 };

typedef struct pages pages;

/* A folder that is not there has no pages. A file that cannot be read is a refusal. */
pages *pages_load(const char *folder, reason *why);

/* From ../share/chicane/pages beside this program's folder, which holds under build/ and under any prefix. */
pages *pages_load_installed(reason *why);

void pages_free(pages *pages);

typedef struct {
    const char *path;
    const char *accept_encoding, *if_none_match; /* "" when not sent */
} page_request;

typedef struct {
    int status;
    const char *content_type;
    char headers[PAGE_HEADERS_SIZE]; /* whole lines */
    byte_span body;                  /* lasts as long as the pages; a 304 announces it and does not send it */
} page_answer;

/* False if there is no such page. `pages` may be NULL. */
bool pages_answer(const pages *pages, const page_request *request, page_answer *answer);
