/* A server with a route of each kind, and plain sockets to try it with. They share one thread: a client that
 * waits turns the server's loop. */
#pragma once

#include "tests/support/check.h"
#include "tests/support/web_client.h"

enum { LARGE_SIZE = 12 << 20, LONG_PATIENCE_SECONDS = 600 };

#define GET(target) "GET " target " HTTP/1.1\r\nHost: venue\r\n\r\n"
#define POST(target, size, body) "POST " target " HTTP/1.1\r\nContent-Length: " #size "\r\n\r\n" body

typedef struct {
    web_site web;
    http_exchange *held; /* by /later */
} site;

void answer(http_exchange *exchange, const char *text);

/* The patience is long unless a test is about it, so that no time-out can stand in for a proper close. */
site *site_open(http_def def);
void site_close(site *site);

void say(int client, const char *text);
int ask(site *site, const char *request);

/* Returns the length that the head announces. */
size_t expect_head(site *site, int client, const char *part);
void expect(site *site, int client, const char *head_part, const char *text);

/* Returns how many bytes came first. */
size_t await_close(site *site, int client);
http_exchange *await_held(site *site);

void expect_answer(site *site, const char *request, const char *head_part, const char *text);
