#include "server/access/certificate.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "common/base/atomic_file.h"
#include "common/base/buffer.h"
#include "common/base/text.h"

enum {
    DAY_SECONDS = 24 * 3600,
    VALID_DAYS = 820, /* Apple's tablets refuse more than 825 */
    RENEWAL_DAYS = 30,
};

static bool is_plain_name(const char *name) {
    return *name &&
           strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.") == strlen(name);
}

/* Every way in which this machine may be named today, and one name that holds wherever it moves. */
static buffer list_names(const char *host_name) {
    buffer names = {0};
    buffer_printf(&names, "DNS:" CERTIFICATE_LASTING_NAME ",DNS:localhost");
    char machine[HOST_NAME_MAX + 1] = "";
    if (gethostname(machine, sizeof machine - 1) == 0 && is_plain_name(machine)) {
        buffer_printf(&names, ",DNS:%s,DNS:%s.local", machine, machine);
    }
    if (is_plain_name(host_name)) {
        buffer_printf(&names, ",DNS:%s", host_name);
    }
    struct ifaddrs *interfaces = NULL;
    getifaddrs(&interfaces);
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET) {
            buffer_printf(&names, ",IP:%s", inet_ntoa(((struct sockaddr_in *)each->ifa_addr)->sin_addr));
        }
    }
    freeifaddrs(interfaces);
    return names;
}

static bool add_extension(X509 *x509, int kind, const char *value) {
    X509_EXTENSION *extension = X509V3_EXT_conf_nid(NULL, NULL, kind, value);
    bool is_added = extension && X509_add_ext(x509, extension, -1);
    X509_EXTENSION_free(extension);
    return is_added;
}

static bool fill_and_sign(X509 *x509, EVP_PKEY *key, const certificate_def *def) {
    uint64_t serial = 0;
    randombytes_buf(&serial, sizeof serial);
    X509_NAME *name = X509_get_subject_name(x509);
    buffer names = list_names(def->host_name);
    bool is_signed =
        X509_set_version(x509, X509_VERSION_3) &&
        ASN1_INTEGER_set_uint64(X509_get_serialNumber(x509), serial) &&
        ASN1_TIME_set(X509_getm_notBefore(x509), def->now - DAY_SECONDS) &&
        ASN1_TIME_set(X509_getm_notAfter(x509), def->now + VALID_DAYS * DAY_SECONDS) &&
        X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"Chicane", -1, -1, 0) &&
        X509_set_issuer_name(x509, name) && X509_set_pubkey(x509, key) &&
        add_extension(x509, NID_basic_constraints, "critical,CA:FALSE") &&
        add_extension(x509, NID_ext_key_usage, "serverAuth") &&
        add_extension(x509, NID_subject_alt_name, buffer_text(&names)) && X509_sign(x509, key, EVP_sha256());
    buffer_free(&names);
    return is_signed;
}

/* Both in one file, so that a crash cannot part them. */
static bool write_pair(const char *path, X509 *x509, EVP_PKEY *key) {
    BIO *pem = BIO_new(BIO_s_secmem());
    bool is_encoded =
        pem && PEM_write_bio_X509(pem, x509) && PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL);
    char *text = NULL;
    long size = is_encoded ? BIO_get_mem_data(pem, &text) : 0;
    bool is_written = is_encoded && atomic_file_write(path, text, (size_t)size);
    BIO_free(pem);
    return is_written;
}

/* NULL if the file has none. With no phrase, OpenSSL would ask the terminal for one. */
static EVP_PKEY *read_key(FILE *file) {
    EVP_PKEY *key = PEM_read_PrivateKey(file, NULL, NULL, "");
    fclose(file);
    return key;
}

/* A renewal keeps the key, which programs may have pinned.
 * An elliptic curve, because handshakes run on the thread that ticks, and RSA's cost several times as much.
 */
static bool sign_own(const certificate_def *def, const char *path, reason *why) {
    FILE *earlier = fopen(path, "re");
    EVP_PKEY *key = earlier ? read_key(earlier) : NULL;
    key = key ? key : EVP_EC_gen("P-256");
    X509 *x509 = X509_new();
    bool is_made =
        (key && x509 && fill_and_sign(x509, key, def)) || refuse(why, "OpenSSL could not make a certificate");
    is_made =
        is_made && (write_pair(path, x509, key) || refuse(why, "cannot write %s: %s", path, strerror(errno)));
    X509_free(x509);
    EVP_PKEY_free(key);
    return is_made;
}

static FILE *open_pem(const char *path, reason *why) {
    FILE *file = fopen(path, "re");
    if (!file) {
        reason_set(why, "cannot read %s: %s", path, strerror(errno));
    }
    return file;
}

static X509 *read_certificate(const char *path, reason *why) {
    FILE *file = open_pem(path, why);
    if (!file) {
        return NULL;
    }
    X509 *x509 = PEM_read_X509(file, NULL, NULL, NULL);
    fclose(file);
    if (!x509) {
        reason_set(why, "%s: expected a certificate in PEM form", path);
    }
    return x509;
}

static bool check_key(const certificate *certificate, const X509 *x509, reason *why) {
    FILE *file = open_pem(certificate->key_path, why);
    if (!file) {
        return false;
    }
    EVP_PKEY *key = read_key(file);
    if (!key) {
        return refuse(why, "%s: expected a private key in PEM form, with no passphrase",
                      certificate->key_path);
    }
    bool fits = X509_check_private_key(x509, key);
    EVP_PKEY_free(key);
    return fits || refuse(why, "%s is not the key of %s", certificate->key_path, certificate->path);
}

static bool lasts_until(const char *path, time_t when) {
    X509 *x509 = read_certificate(path, &(reason){0});
    bool lasts = x509 && X509_cmp_time(X509_get0_notAfter(x509), &when) > 0;
    X509_free(x509);
    return lasts;
}

static void take_fingerprint(const X509 *x509, certificate *certificate) {
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned size = 0;
    X509_digest(x509, EVP_sha256(), digest, &size);
    OPENSSL_buf2hexstr_ex(certificate->fingerprint, sizeof certificate->fingerprint, NULL, digest, size, ':');
}

bool certificate_prepare(const certificate_def *def, certificate *certificate, reason *why) {
    char *path = certificate->path;
    if (def->path) {
        text_copy(path, sizeof certificate->path, def->path);
    } else {
        snprintf(path, sizeof certificate->path, "%s/" CERTIFICATE_OWN_NAME, def->data_folder);
        if (!lasts_until(path, def->now + RENEWAL_DAYS * DAY_SECONDS) && !sign_own(def, path, why)) {
            return false;
        }
    }
    text_copy(certificate->key_path, sizeof certificate->key_path, def->key_path ? def->key_path : path);
    X509 *x509 = read_certificate(path, why);
    bool is_good = x509 && check_key(certificate, x509, why);
    if (is_good) {
        take_fingerprint(x509, certificate);
    }
    X509_free(x509);
    return is_good;
}
