#include "proto/net/link.h"

static const struct {
    const char *text;
    bool is_final;
} close_codes[CLOSE_CODE_COUNT] = {
    [CLOSE_LOST] = {"the link went silent", false},
    [CLOSE_GOODBYE] = {"the other end said goodbye", false},
    [CLOSE_SHUTDOWN] = {"the server is stopping", false},
    [CLOSE_FULL] = {"the server is full", false},
    [CLOSE_UPDATE_CLIENT] = {"the app is too old for the server; update the app", true},
    [CLOSE_UPDATE_SERVER] = {"the server is too old for the app; update the server", true},
    [CLOSE_WRONG_KEY] = {"the join key is wrong; use join.key from the server's data folder", true},
    [CLOSE_MALFORMED] = {"a packet was malformed", false},
    [CLOSE_FLOOD] = {"too many messages were sent", false},
    [CLOSE_TOO_SLOW] = {"the link could not keep up", false},
    [CLOSE_REPLACED] = {"the same player connected again", true},
    [CLOSE_WRONG_SERVER] =
        {"this is not the server that the station was paired with; staff can make it forget that one", false},
};

const char *close_code_text(close_code code) {
    return close_codes[code].text;
}

bool close_code_is_final(close_code code) {
    return close_codes[code].is_final;
}
