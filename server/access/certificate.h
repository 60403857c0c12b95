/* The server's TLS certificate: the operator's own, or one that it signs itself. */
#pragma once

#include <limits.h>
#include <stdint.h>

#include "common/base/reason.h"

#define CERTIFICATE_OWN_NAME "self-signed.pem"
#define CERTIFICATE_LASTING_NAME "chicane.internal"

enum { CERTIFICATE_FINGERPRINT_SIZE = 32 * 3 };

typedef struct {
    const char *path, *key_path; /* of the operator's PEM files; without a path, it signs its own */
    const char *data_folder;     /* where its own is kept */
    const char *host_name;       /* or "" */
    int64_t now;                 /* seconds since 1970 */
} certificate_def;

typedef struct {
    char path[PATH_MAX], key_path[PATH_MAX];
    char fingerprint[CERTIFICATE_FINGERPRINT_SIZE]; /* SHA-256, as browsers show it */
} certificate;

/* Checks that the files read and belong together. Its own is made when missing or within a month of its end.
 */
bool certificate_prepare(const certificate_def *def, certificate *certificate, reason *why);
