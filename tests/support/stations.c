#include "tests/support/stations.h"

#include "common/base/text.h"

guest *arcade_switch_on(arcade *arcade, uint8_t number, station_report report) {
    const seal_key key = {{[1] = number}};
    guest *guest =
        arcade_add_guest(arcade, (guest_def){.wifi = WIFI_GOOD, .has_no_key = true, .station_key = &key});
    client_report_station(guest->client, &report);
    arcade_await(arcade, 2, guest->client->has_desk && client_is_settled(guest->client));
    return guest;
}

guest *arcade_pair(arcade *arcade, uint8_t number, const char *name, station_report report) {
    guest *guest = arcade_switch_on(arcade, number, report);
    pairing_terms terms = {0};
    text_copy(terms.name, sizeof terms.name, name);
    assert_granted(pairing_approve(arcade->venue, guest->client->desk.code, &terms, &why));
    arcade_run(arcade, 1);
    assert_true(guest->client->desk.is_paired);
    return guest;
}

station *arcade_station(const arcade *arcade, const char *name) {
    station *station = stations_find_named(&arcade->venue->desk, name);
    require(station, "no station is called %s", name);
    return station;
}
