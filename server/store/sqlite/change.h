/* A change to the store, as data: SQL statements with their values, which commit together or not at all.
 * Being data, it is made on the loop without touching the disk, and can wait for one that refuses it.
 * Only the loop's thread builds one, and takes and drops references. */
#pragma once

#include "common/base/memory.h"
#include "server/base/blob.h"

typedef struct {
    enum { SQL_NULL, SQL_NUMBER, SQL_TEXT, SQL_BYTES } kind;
    int64_t number;
    buffer bytes;
    blob *shared; /* in place of `bytes` */
} sql_value;

sql_value sql_number(int64_t number);
sql_value sql_text(const char *text);
sql_value sql_bytes(const void *data, size_t size);
sql_value sql_take(buffer *bytes); /* leaves the buffer empty */
sql_value sql_blob(blob *blob);    /* shares it; NULL is no bytes */
sql_value sql_id(content_id id);   /* none is NULL */

typedef struct {
    const char *sql; /* a literal */
    sql_value *values;
    size_t value_count;
} change_statement;

typedef struct change change;

struct change {
    change_statement *statements;
    size_t statement_count;
    buffer subjects;  /* what it saves, in words for the log: "the result of Lounge, the desk" */
    bool adds_result; /* so the leaderboards must count it */
    bool adds_replay; /* so older ones may have to go */
    bool erases;      /* so the write-ahead log must keep no earlier copy */
    buffer news;      /* if any, logged once it is saved, and followed by `answer` */

    bool is_saved;
    int64_t answer; /* once it is saved: the number from the last statement that gave a row */

    int references;
    change *next; /* in the saver's queue */
};

change *change_create(void);

/* These accept NULL. */
change *change_retain(change *change);
void change_release(change *change);

PRINTF_LIKE(2) void change_describe(change *change, const char *format, ...);

/* Takes the values. */
void change_add(change *change, const char *sql, const sql_value *values, size_t value_count);

/* CHANGE_ADD(change, "DELETE FROM rooms WHERE name = ?", sql_text(name)) */
#define CHANGE_ADD(change, sql, ...) \
    change_add(change, sql, (sql_value[]){__VA_ARGS__}, COUNT_OF(((sql_value[]){__VA_ARGS__})))
