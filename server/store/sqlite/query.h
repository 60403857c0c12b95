/* One SQL statement. Parameters are put, and a row's columns taken, in the order that the SQL names them.
 * A failure goes to the database's transaction, and after one there are no more rows. */
#pragma once

#include "server/store/sqlite/change.h"
#include "server/store/sqlite/database.h"

typedef struct {
    database *database;
    sqlite3_stmt *statement;
    int parameter, column;
} query;

query query_start(database *database, const char *sql);

/* With all its values put. */
query query_start_statement(database *database, const change_statement *statement);

/* Text and bytes are not copied, so they must outlive the query. */
void query_put_number(query *query, int64_t number);
void query_put_text(query *query, const char *text);
void query_put_bytes(query *query, const buffer *bytes);
void query_put_id(query *query, content_id id); /* none is NULL */

/* Whether there is another row. */
bool query_next(query *query);

/* NULL reads as zero, empty or none. */
int64_t query_take_number(query *query);
void query_take_text(query *query, char *text, size_t size);
void query_take_bytes(query *query, buffer *bytes); /* appends */
blob *query_take_blob(query *query);                /* NULL for no bytes */
content_id query_take_id(query *query);

/* Readies it for new parameters. */
void query_reset(query *query);

/* Runs it and resets it. Gives the first column of its first row, or 0. */
int64_t query_answer(query *query);

void query_finish(query *query);

/* The first column of the first row of a statement with no parameters, or 0. */
int64_t query_number(database *database, const char *sql);

/* Runs a statement that gives no rows, and finishes it. */
void query_run(query *query);
