/* What a request says about itself and its sender, copied out of libwebsockets, which soon forgets it. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum { HTTP_GET, HTTP_POST, HTTP_PUT, HTTP_PATCH, HTTP_DELETE, HTTP_METHOD_COUNT } http_method;

extern const char *const http_method_names[HTTP_METHOD_COUNT];

enum { REQUEST_HEADER_SIZE = 320, REQUEST_COOKIES_SIZE = 4096 };

/* A header that is absent is empty. */
typedef struct {
    http_method method; /* HTTP_METHOD_COUNT if it is none of them */
    bool is_head;       /* a GET that wants no body */
    bool is_secure;     /* it came over TLS */
    bool takes_chunks;  /* it is not HTTP/1.0 */
    bool is_forwarded;  /* it says that it came through a proxy, which anyone can say */
    struct in_addr address;
    char host[REQUEST_HEADER_SIZE], origin[REQUEST_HEADER_SIZE], authorization[REQUEST_HEADER_SIZE];
    char cookies[REQUEST_COOKIES_SIZE];
} http_request;

struct lws;

/* While the library still has the headers: at a request's first callback, or at an upgrade. False if one is
 * too long. */
bool request_read(http_request *request, struct lws *connection);

/* False if there is no such cookie, or it does not fit. */
bool request_cookie(const http_request *request, const char *name, char *value, size_t size);

/* The other end of a socket; 0.0.0.0 if it has already gone. */
struct in_addr socket_peer_address(int descriptor);

/* Whether a peer is a program on this machine, such as a proxy in front of the server. */
bool address_is_own(struct in_addr address);
