#include "server/store/stored_access.h"

#include "server/store/schema.h"

bool store_load_access(store *store, stored_access *access, reason *why) {
    *access = (stored_access){0};
    database_begin(&store->database, DATABASE_READ);
    query password = query_start(&store->database, "SELECT hash FROM password");
    if (query_next(&password)) {
        query_take_text(&password, access->password_hash, sizeof access->password_hash);
    }
    query_finish(&password);
    query rows = query_start(&store->database, "SELECT id, expires_at FROM sessions");
    for (int i = 0; i < STORE_MAX_SESSIONS && query_next(&rows); i++) {
        access->sessions[i].id = query_take_id(&rows);
        access->sessions[i].expires_at = query_take_number(&rows);
    }
    query_finish(&rows);
    return database_commit(&store->database, why);
}

void store_put_session(change *change, const stored_session *session) {
    change_describe(change, "a sign-in");
    CHANGE_ADD(
        change,
        "DELETE FROM sessions WHERE id NOT IN (SELECT id FROM sessions ORDER BY expires_at DESC LIMIT ?)",
        sql_number(STORE_MAX_SESSIONS - 1));
    CHANGE_ADD(change, "INSERT INTO sessions (id, expires_at) VALUES (?, ?)", sql_id(session->id),
               sql_number(session->expires_at));
}

void store_delete_session(change *change, content_id id) {
    change_describe(change, "a sign-out");
    CHANGE_ADD(change, "DELETE FROM sessions WHERE id IS ?", sql_id(id));
}

void store_put_password(change *change, const char *hash, content_id kept_session) {
    change_describe(change, "the new password");
    CHANGE_ADD(change, "REPLACE INTO password (id, hash) VALUES (1, ?)", sql_text(hash));
    CHANGE_ADD(change, "DELETE FROM sessions WHERE id IS NOT ?", sql_id(kept_session));
}
