#include "server/store/sqlite/change.h"

#include <stdarg.h>
#include <string.h>

sql_value sql_number(int64_t number) {
    return (sql_value){.kind = SQL_NUMBER, .number = number};
}

sql_value sql_text(const char *text) {
    sql_value value = sql_bytes(text, strlen(text));
    value.kind = SQL_TEXT;
    return value;
}

sql_value sql_bytes(const void *data, size_t size) {
    buffer copy = {0};
    buffer_append(&copy, data, size);
    return sql_take(&copy);
}

sql_value sql_take(buffer *bytes) {
    sql_value value = {.kind = SQL_BYTES, .bytes = *bytes};
    *bytes = (buffer){0};
    return value;
}

sql_value sql_blob(blob *blob) {
    return (sql_value){.kind = SQL_BYTES, .shared = blob_retain(blob)};
}

sql_value sql_id(content_id id) {
    return content_id_is_none(id) ? (sql_value){.kind = SQL_NULL} : sql_bytes(id.bytes, sizeof id.bytes);
}

change *change_create(void) {
    return change_retain(memory_new(1, sizeof(change)));
}

change *change_retain(change *change) {
    if (change) {
        change->references++;
    }
    return change;
}

static void free_values(change_statement *statement) {
    for (size_t i = 0; i < statement->value_count; i++) {
        buffer_free(&statement->values[i].bytes);
        blob_release(statement->values[i].shared);
    }
    free(statement->values);
}

void change_release(change *change) {
    if (!change || --change->references > 0) {
        return;
    }
    for (size_t i = 0; i < change->statement_count; i++) {
        free_values(&change->statements[i]);
    }
    free(change->statements);
    buffer_free(&change->subjects);
    buffer_free(&change->news);
    free(change);
}

void change_describe(change *change, const char *format, ...) {
    reason subject;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(subject.text, sizeof subject.text, format, arguments);
    va_end(arguments);
    buffer_printf(&change->subjects, "%s%s", change->subjects.size > 0 ? ", " : "", subject.text);
}

void change_add(change *change, const char *sql, const sql_value *values, size_t value_count) {
    change->statements = memory_grow(change->statements, change->statement_count, sizeof *change->statements);
    change->statements[change->statement_count++] = (change_statement){
        .sql = sql, .values = memory_copy(values, value_count, sizeof *values), .value_count = value_count};
}
