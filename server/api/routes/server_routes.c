/* The server as a whole. */

#include "server/api/json/venue_json.h"
#include "server/api/routes/routes.h"

void route_health(__attribute__((unused)) void *context, http_exchange *exchange) {
    buffer body = {0};
    buffer_printf(&body, "ok\n");
    http_respond(exchange, 200, "text/plain", &body);
}

void route_front_page(__attribute__((unused)) void *context, http_exchange *exchange) {
    http_add_header(exchange, "location", "/console/");
    http_respond(exchange, 302, "text/plain", &(buffer){0});
}

void route_status(void *context, http_exchange *exchange) {
    buffer body = {0};
    status_write(((api_context *)context)->status, &body);
    http_respond(exchange, 200, "application/json", &body);
}

/* For the QR code of a TV that knows this machine only as localhost. */
void route_host(void *context, http_exchange *exchange) {
    host_list hosts = status_hosts(((api_context *)context)->status);
    cJSON *document = cJSON_CreateObject();
    cJSON_AddStringToObject(document, "host", hosts.names[0]);
    http_respond_json(exchange, 200, document);
}

void route_venue(void *context, http_exchange *exchange) {
    http_respond_json(exchange, 200, venue_json(venue_of(context)));
}
