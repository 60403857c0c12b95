/* The operator's password and sessions, both only as hashes. */
#pragma once

#include "server/store/store.h"

enum { STORE_MAX_SESSIONS = 32, STORE_PASSWORD_HASH_SIZE = 128 };

typedef struct {
    content_id id;
    int64_t expires_at; /* seconds since 1970 */
} stored_session;

typedef struct {
    char password_hash[STORE_PASSWORD_HASH_SIZE]; /* or empty */
    stored_session sessions[STORE_MAX_SESSIONS];  /* zeroed where there is none */
} stored_access;

bool store_load_access(store *store, stored_access *access, reason *why);

/* Past the limit, drops the one that expires first. */
void store_put_session(change *change, const stored_session *session);
void store_delete_session(change *change, content_id id);

/* Deletes every other session with it. */
void store_put_password(change *change, const char *hash, content_id kept_session);
