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

bool store_add_session(store *store, const stored_session *session, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    query trim =
        query_start(&store->database, "DELETE FROM sessions WHERE id NOT IN"
                                      "  (SELECT id FROM sessions ORDER BY expires_at DESC LIMIT ?)");
    query_put_number(&trim, STORE_MAX_SESSIONS - 1);
    query_run(&trim);
    query insert = query_start(&store->database, "INSERT INTO sessions (id, expires_at) VALUES (?, ?)");
    query_put_id(&insert, session->id);
    query_put_number(&insert, session->expires_at);
    query_run(&insert);
    return database_commit(&store->database, why);
}

static void delete_sessions(store *store, const char *sql, content_id id) {
    query delete = query_start(&store->database, sql);
    query_put_id(&delete, id);
    query_run(&delete);
}

bool store_delete_session(store *store, content_id id, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    delete_sessions(store, "DELETE FROM sessions WHERE id IS ?", id);
    return database_commit(&store->database, why);
}

bool store_set_password(store *store, const char *hash, content_id kept_session, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    query replace = query_start(&store->database, "REPLACE INTO password (id, hash) VALUES (1, ?)");
    query_put_text(&replace, hash);
    query_run(&replace);
    delete_sessions(store, "DELETE FROM sessions WHERE id IS NOT ?", kept_session);
    return database_commit(&store->database, why);
}
