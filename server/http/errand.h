/* A request whose answer takes slow work, such as a query or a password's hash. The work runs on a worker,
 * and writes the answer there too, so that a long list costs no tick. */
#pragma once

#include "server/http/routes.h"

/* Counted apart, so that no crowd of spectators can have the operator turned away. A phone gets only a few,
 * because a result that is to be saved waits behind them. */
enum { ERRAND_MAX_PUBLIC = 32, ERRAND_MAX_PER_ADDRESS = 4, ERRAND_MAX_FOR_OPERATOR = 64 };

typedef struct errand errand;

/* The first member of a struct that holds the errand's inputs. */
struct errand {
    job job; /* give it a lane */
    bool is_public;

    /* On a worker. False answers 503 with `why`; true answers 200 with `body`. */
    bool (*work)(errand *errand);

    /* May be NULL. On the loop after work that succeeded, in place of that answer. */
    void (*conclude)(errand *errand);

    /* May be NULL. On the loop, whatever happened: frees what the errand owns. */
    void (*release)(errand *errand);

    const char *content_type; /* NULL: JSON */
    buffer body;
    reason why;

    route_context *served;
    store *store;
    http_exchange *exchange;
    errand *next;
    size_t size;
    bool has_succeeded;
};

/* Copies `size` bytes of the struct, and wipes the copy afterwards. Answers 503 if too many are waiting. */
void errand_start(route_context *served, http_exchange *exchange, const errand *wanted, size_t size);
