/* A dialer whose WebSocket is held by someone else: the page's script, or a test. The holder keeps a socket
 * for the dialer's present call, reports what happens to it, and sends what the dialer has ready. */
#pragma once

#include "client/core/dialer.h"

dialer *web_dialer_create(void);

/* A number that changes when the socket is to be replaced; 0 when there is to be none. */
uint32_t web_dialer_call(const dialer *dialer);

void web_dialer_opened(dialer *dialer);
void web_dialer_received(dialer *dialer, byte_span message);
void web_dialer_closed(dialer *dialer, uint32_t websocket_code);

/* The next message to send, good until the client's next update; empty when there are no more. */
byte_span web_dialer_take_message(dialer *dialer, double now);
