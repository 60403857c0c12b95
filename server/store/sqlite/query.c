#include "server/store/sqlite/query.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"

query query_start(database *database, const char *sql) {
    query query = {.database = database};
    if (!database->failed) {
        database_check(database, sqlite3_prepare_v2(database->handle, sql, -1, &query.statement, NULL));
    }
    return query;
}

void query_put_number(query *query, int64_t number) {
    if (query->statement) {
        database_check(query->database, sqlite3_bind_int64(query->statement, ++query->parameter, number));
    }
}

void query_put_text(query *query, const char *text) {
    if (query->statement) {
        int code = sqlite3_bind_text(query->statement, ++query->parameter, text, -1, SQLITE_STATIC);
        database_check(query->database, code);
    }
}

void query_put_bytes(query *query, const buffer *bytes) {
    if (query->statement) {
        int code = sqlite3_bind_blob64(query->statement, ++query->parameter, buffer_text(bytes), bytes->size,
                                       SQLITE_STATIC);
        database_check(query->database, code);
    }
}

void query_put_id(query *query, content_id id) {
    if (query->statement) {
        size_t size = sizeof id.bytes;
        uint8_t *copy = content_id_is_none(id) ? NULL : memory_copy(id.bytes, size, 1);
        int code = sqlite3_bind_blob64(query->statement, ++query->parameter, copy, size, free);
        database_check(query->database, code);
    }
}

static void put_value(query *query, const sql_value *value) {
    switch (value->kind) {
    case SQL_NULL:
        query->parameter++;
        break;
    case SQL_NUMBER:
        query_put_number(query, value->number);
        break;
    case SQL_TEXT:
        query_put_text(query, buffer_text(&value->bytes));
        break;
    case SQL_BYTES:
        query_put_bytes(query, value->shared ? &value->shared->bytes : &value->bytes);
        break;
    }
}

query query_start_statement(database *database, const change_statement *statement) {
    query query = query_start(database, statement->sql);
    for (size_t i = 0; i < statement->value_count; i++) {
        put_value(&query, &statement->values[i]);
    }
    return query;
}

bool query_next(query *query) {
    if (query->database->failed) {
        return false;
    }
    query->column = 0;
    int code = sqlite3_step(query->statement);
    return database_check(query->database, code) && code == SQLITE_ROW;
}

int64_t query_take_number(query *query) {
    return sqlite3_column_int64(query->statement, query->column++);
}

void query_take_text(query *query, char *text, size_t size) {
    const char *stored = (const char *)sqlite3_column_text(query->statement, query->column++);
    text_copy(text, size, stored ? stored : "");
}

void query_take_bytes(query *query, buffer *bytes) {
    int column = query->column++;
    const void *stored = sqlite3_column_blob(query->statement, column);
    if (stored) {
        buffer_append(bytes, stored, (size_t)sqlite3_column_bytes(query->statement, column));
    }
}

blob *query_take_blob(query *query) {
    buffer bytes = {0};
    query_take_bytes(query, &bytes);
    return bytes.data ? blob_create(&bytes) : NULL;
}

content_id query_take_id(query *query) {
    content_id id = {0};
    int column = query->column++;
    const void *stored = sqlite3_column_blob(query->statement, column);
    if (stored && sqlite3_column_bytes(query->statement, column) == sizeof id.bytes) {
        memcpy(id.bytes, stored, sizeof id.bytes);
    }
    return id;
}

void query_reset(query *query) {
    sqlite3_reset(query->statement);
    query->parameter = 0;
}

int64_t query_answer(query *query) {
    int64_t number = query_next(query) ? query_take_number(query) : 0;
    query_reset(query);
    return number;
}

void query_finish(query *query) {
    sqlite3_finalize(query->statement);
    query->statement = NULL;
}

int64_t query_number(database *database, const char *sql) {
    query query = query_start(database, sql);
    int64_t number = query_answer(&query);
    query_finish(&query);
    return number;
}

void query_run(query *query) {
    query_next(query);
    query_finish(query);
}
