#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/scratch.h"
#include "tests/support/web_client.h"

static pages *load(void) {
    reason why;
    pages *pages = pages_load("pages", &why);
    require(pages, "%s", why.text);
    return pages;
}

static void write_pages(void) {
    mkdir("pages", 0755);
    mkdir("pages/shop", 0755);
    scratch_write("pages/shop/index.html", "<p>open");
    scratch_write("pages/shop/till.js", "plain");
    scratch_write("pages/shop/till.js.gz", "squeezed");
    scratch_write("pages/shop/.hidden", "no");
    scratch_write("secret.txt", "no");
}

/* The head and the body, from a server that has just started. */
static buffer fetch(const char *path, const char *headers) {
    pages *pages = load();
    web_site site;
    web_site_open(&site, (http_def){.pages = pages});
    buffer lines = {0}, answer = {0};
    buffer_printf(&lines, "Connection: close\r\n%s", headers);
    int client = web_get(&site, path, buffer_text(&lines), &answer);
    web_read(&site, client, &answer, SIZE_MAX);
    close(client);
    buffer_free(&lines);
    web_site_close(&site);
    pages_free(pages);
    return answer;
}

/* `body` may be NULL for any. */
static void expect(const char *path, const char *headers, const char *head_part, const char *body) {
    buffer answer = fetch(path, headers);
    assert_contains(buffer_text(&answer), head_part);
    if (body) {
        assert_string_equal(strstr(buffer_text(&answer), "\r\n\r\n") + 4, body);
    }
    buffer_free(&answer);
}

TEST(a_page_comes_with_its_type_and_a_security_policy) {
    write_pages();
    expect("/shop", "", "text/html; charset=utf-8", "<p>open");
    expect("/shop/?day=1", "", "content-security-policy: default-src 'self'", "<p>open");
    expect("/shop/till.js", "", "text/javascript", "plain");
}

TEST(a_stand_in_answers_only_while_its_folder_has_no_index) {
    write_pages();
    scratch_write("pages/shop.html", "not built");
    expect("/shop", "", " 200 ", "<p>open");
    unlink("pages/shop/index.html");
    expect("/shop", "", "text/html", "not built");
    expect("/shop/", "", "text/html", "not built");
}

TEST(only_a_browser_that_accepts_gzip_is_sent_it) {
    write_pages();
    expect("/shop/till.js", "Accept-Encoding: br;q=0, gzip, x;q=0\r\n", "content-encoding: gzip", "squeezed");
    expect("/shop/till.js", "Accept-Encoding: gzip;q=0.5\r\n", "content-encoding: gzip", "squeezed");
    expect("/shop/till.js", "Accept-Encoding: gzip; q=0, br\r\n", "vary: accept-encoding", "plain");
    expect("/shop", "Accept-Encoding: gzip\r\n", " 200 ", "<p>open");
}

TEST(a_page_is_sent_again_only_once_it_has_changed) {
    write_pages();
    buffer first = fetch("/shop", ""), condition = {0};
    assert_null(strstr(buffer_text(&first), "no-store"));
    const char *tag = strstr(buffer_text(&first), "W/\"");
    require(tag, "no tag in %s", buffer_text(&first));
    buffer_printf(&condition, "If-None-Match: %.*s\r\n", (int)strcspn(tag, "\r"), tag);
    expect("/shop", buffer_text(&condition), " 304 ", "");
    scratch_write("pages/shop/index.html", "<p>shut");
    expect("/shop", buffer_text(&condition), " 200 ", "<p>shut");
    buffer_free(&first);
    buffer_free(&condition);
}

TEST(nothing_but_the_pages_is_served) {
    write_pages();
    expect("/shop/../../secret.txt", "", " 404 ", NULL);
    expect("/shop/.hidden", "", " 404 ", NULL);
    expect("/shop/till", "", " 404 ", NULL);
    expect("/", "", " 404 ", NULL);
}

TEST(a_missing_folder_has_no_pages_but_an_unreadable_file_is_named) {
    expect("/shop", "", " 404 ", NULL);
    scratch_give_up_root();
    write_pages();
    chmod("pages/shop/till.js", 0);
    assert_denied(pages_load("pages", &why), "pages/shop/till.js");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_page_comes_with_its_type_and_a_security_policy),
        scratch_test(a_stand_in_answers_only_while_its_folder_has_no_index),
        scratch_test(only_a_browser_that_accepts_gzip_is_sent_it),
        scratch_test(a_page_is_sent_again_only_once_it_has_changed),
        scratch_test(nothing_but_the_pages_is_served),
        scratch_test(a_missing_folder_has_no_pages_but_an_unreadable_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
