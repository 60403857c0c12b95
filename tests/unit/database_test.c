#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/sqlite/query.h"
#include "tests/support/scratch.h"

static const char PATH[] = "venue.db";

static const char *const migrations[] = {
    ("CREATE TABLE cars (id INTEGER PRIMARY KEY, name TEXT);"
     "CREATE TABLE laps (car INTEGER REFERENCES cars, trace BLOB);"
     "INSERT INTO cars VALUES (1, 'red'); INSERT INTO laps VALUES (1, zeroblob(40000))"),
    "ALTER TABLE cars ADD COLUMN wheels INTEGER DEFAULT 4",
    "UPDATE cars SET wheels = wheels + 2",
};

static database_schema schema_at(int version) {
    return (database_schema){.application_id = 7, .migrations = migrations, .version = version};
}

static database open_at(int version) {
    database database;
    database_schema schema = schema_at(version);
    assert_granted(database_open(&database, PATH, &schema, DATABASE_WRITE, &why));
    return database;
}

static void create_at(int version) {
    database database = open_at(version);
    database_close(&database);
}

static int64_t number(database *database, const char *sql) {
    query query = query_start(database, sql);
    require(query_next(&query), "%s: %s", sql, database->failure.text);
    int64_t value = query_take_number(&query);
    query_finish(&query);
    return value;
}

static void assert_file_is(const char *path, buffer *expected) {
    buffer found = scratch_read(path);
    assert_int_equal(found.size, expected->size);
    assert_memory_equal(found.data, expected->data, found.size);
    buffer_free(&found);
    buffer_free(expected);
}

static void assert_refused_untouched(database_schema schema, database_access access, const char *cause) {
    buffer before = scratch_read(PATH);
    database database;
    reason why;
    assert_false(database_open(&database, PATH, &schema, access, &why));
    assert_contains(why.text, "venue.db: ");
    assert_contains(why.text, cause);
    assert_file_is(PATH, &before);
}

TEST(a_new_database_is_stamped_and_durable) {
    database database = open_at(3);
    assert_int_equal(number(&database, "PRAGMA application_id"), 7);
    assert_int_equal(number(&database, "PRAGMA user_version"), 3);
    assert_int_equal(number(&database, "SELECT journal_mode = 'wal' FROM pragma_journal_mode"), 1);
    assert_int_equal(number(&database, "PRAGMA synchronous"), 2);
    database_close(&database);
    assert_int_equal(access("venue.db-wal", F_OK), -1);
}

TEST(each_missing_migration_runs_once_and_in_order) {
    create_at(1);
    create_at(3);
    database database = open_at(3);
    assert_int_equal(number(&database, "SELECT wheels FROM cars WHERE name = 'red'"), 6);
    database_close(&database);
}

static void assert_migration_is_undone(const char *bad, const char *cause) {
    create_at(1);
    const char *const steps[] = {migrations[0], migrations[1], bad};
    database_schema schema = {.application_id = 7, .migrations = steps, .version = 3};
    assert_refused_untouched(schema, DATABASE_WRITE, cause);
    database database = open_at(1);
    assert_int_equal(number(&database, "SELECT count(*) FROM pragma_table_info('cars')"), 2);
    assert_int_equal(number(&database, "SELECT count(*) FROM cars"), 1);
    database_close(&database);
}

TEST(a_failed_migration_undoes_the_good_ones_before_it) {
    assert_migration_is_undone("DROP TABLE boats", "no such table: boats; it stays at schema version 1");
}

TEST(a_migration_that_orphans_a_row_is_undone) {
    assert_migration_is_undone("DELETE FROM cars", "refers to one that is gone");
}

TEST(a_broken_foreign_key_undoes_its_transaction_and_not_the_next) {
    database database = open_at(1);
    database_begin(&database, DATABASE_WRITE);
    database_run(&database, "INSERT INTO cars VALUES (2, 'blue')");
    database_run(&database, "INSERT INTO laps VALUES (9, NULL)");
    database_run(&database, "INSERT INTO cars VALUES (3, 'green')");
    assert_denied(database_commit(&database, &why), "FOREIGN KEY");
    database_begin(&database, DATABASE_WRITE);
    database_run(&database, "INSERT INTO cars VALUES (4, 'gold')");
    assert_granted(database_commit(&database, &why));
    assert_int_equal(number(&database, "SELECT sum(id) FROM cars"), 1 + 4);
    database_close(&database);
}

TEST(a_newer_database_is_refused_untouched) {
    create_at(3);
    assert_refused_untouched(schema_at(2), DATABASE_WRITE, "newer Chicane (schema version 3");
    assert_refused_untouched(schema_at(2), DATABASE_READ, "newer Chicane (schema version 3");
}

TEST(the_log_that_a_newer_version_left_in_a_crash_is_not_folded_in) {
    create_at(1);
    database newer = open_at(3);
    sqlite3_db_config(newer.handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    database_close(&newer);
    buffer log = scratch_read("venue.db-wal");
    assert_true(log.size > 0);
    assert_refused_untouched(schema_at(1), DATABASE_WRITE, "newer Chicane");
    assert_file_is("venue.db-wal", &log);
}

TEST(another_programs_database_is_refused_untouched) {
    const char *const signs[] = {"CREATE TABLE bookings (id)", "PRAGMA application_id = 8",
                                 "PRAGMA user_version = 1"};
    for (size_t i = 0; i < 3; i++) {
        sqlite3 *other = NULL;
        assert_int_equal(sqlite3_open(PATH, &other), SQLITE_OK);
        assert_int_equal(sqlite3_exec(other, signs[i], NULL, NULL, NULL), SQLITE_OK);
        sqlite3_close(other);
        assert_refused_untouched(schema_at(3), DATABASE_WRITE, "another program's database");
        assert_int_equal(remove(PATH), 0);
    }
}

TEST(a_file_that_is_no_database_is_refused_untouched) {
    scratch_write(PATH, "Saturday's takings\n");
    assert_refused_untouched(schema_at(1), DATABASE_WRITE, "not a database");
}

TEST(a_truncated_database_is_refused_untouched) {
    create_at(1);
    assert_int_equal(truncate(PATH, 3 * 4096), 0);
    assert_refused_untouched(schema_at(3), DATABASE_WRITE, "is damaged");
}

TEST(a_database_with_a_ruined_page_is_refused_untouched) {
    for (long page = 1; page < 6; page++) {
        create_at(1);
        FILE *file = fopen(PATH, "r+b");
        require(file, "cannot open %s", PATH);
        assert_int_equal(fseek(file, page * 4096, SEEK_SET), 0);
        fputs("a stray write from some other program", file);
        assert_int_equal(fclose(file), 0);
        assert_refused_untouched(schema_at(3), DATABASE_WRITE, "is damaged");
        assert_int_equal(remove(PATH), 0);
    }
}

TEST(reading_neither_creates_nor_migrates) {
    database database;
    database_schema schema = schema_at(2);
    assert_denied(database_open(&database, PATH, &schema, DATABASE_READ, &why), "No such file");
    assert_int_equal(access(PATH, F_OK), -1);
    create_at(1);
    assert_refused_untouched(schema, DATABASE_READ, "older Chicane");
}

TEST(a_database_that_cannot_be_written_is_refused_at_once) {
    scratch_give_up_root();
    create_at(1);
    assert_int_equal(chmod(PATH, 0400), 0);
    assert_refused_untouched(schema_at(1), DATABASE_WRITE, "may not write");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_new_database_is_stamped_and_durable),
        scratch_test(each_missing_migration_runs_once_and_in_order),
        scratch_test(a_failed_migration_undoes_the_good_ones_before_it),
        scratch_test(a_migration_that_orphans_a_row_is_undone),
        scratch_test(a_broken_foreign_key_undoes_its_transaction_and_not_the_next),
        scratch_test(a_newer_database_is_refused_untouched),
        scratch_test(the_log_that_a_newer_version_left_in_a_crash_is_not_folded_in),
        scratch_test(another_programs_database_is_refused_untouched),
        scratch_test(a_file_that_is_no_database_is_refused_untouched),
        scratch_test(a_truncated_database_is_refused_untouched),
        scratch_test(a_database_with_a_ruined_page_is_refused_untouched),
        scratch_test(reading_neither_creates_nor_migrates),
        scratch_test(a_database_that_cannot_be_written_is_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
