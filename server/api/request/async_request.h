/* A request whose answer takes slow work, such as a query or a password's hash. The work runs on a worker,
 * and writes the answer there too, so that a long list costs no tick. */
#pragma once

#include "server/api/request/context.h"

/* Counted apart, so that no crowd of spectators can have the operator turned away. A phone gets only a few,
 * because every other query waits behind them. */
enum { ASYNC_MAX_PUBLIC = 32, ASYNC_MAX_PER_ADDRESS = 4, ASYNC_MAX_FOR_OPERATOR = 64 };

typedef struct async_request async_request;

/* The first member of a struct that holds the request's inputs. */
struct async_request {
    job job; /* give it a lane */
    bool is_public;

    /* On a worker. False answers 503 with `why`; true answers 200 with `body`. */
    bool (*work)(async_request *async);

    /* May be NULL. On the loop after work that succeeded, in place of that answer. */
    void (*conclude)(async_request *async);

    /* May be NULL. On the loop, whatever happened: frees what the request owns. */
    void (*release)(async_request *async);

    const char *content_type; /* NULL: JSON */
    buffer body;
    bool has_more; /* `work` sets this to be run again, for the next part, once `body` is sent */
    reason why;

    api_context *served;
    store *store;       /* its lane's connection, for work in one that reads */
    name_filter *names; /* that it reads through */
    http_exchange *exchange;
    async_request *next;
    size_t size;
    bool has_succeeded;
};

/* Copies `size` bytes of the struct, and wipes the copy afterwards. Answers 503 if too many are waiting. */
void async_request_start(api_context *served, http_exchange *exchange, const async_request *wanted,
                         size_t size);
