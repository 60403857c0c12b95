#include "common/json/json_write.h"
#include "server/api/json/match_json.h"
#include "server/api/json/paint_json.h"
#include "server/api/json/venue_json.h"

/* Staff have to find a hidden guest to show or erase them, so this alone has the name whatever the filter
 * says.
 */
cJSON *guest_json(venue *venue, const stored_guest *guest) {
    desk *desk = &venue->desk;
    const station *station = desk_station_of_guest(desk, guest->id);
    const booking *booking = desk_booking_of_guest(desk, guest->id);
    assist_choice assist = guest->preferences.assist;
    cJSON *object = cJSON_CreateObject();
    json_add_id(object, "id", guest->id);
    cJSON_AddStringToObject(object, "name", guest->name);
    cJSON_AddStringToObject(object, "label", guest_shown(&desk->guests, NULL, guest->id).text);
    cJSON_AddStringToObject(object, "code", guest->code);
    cJSON_AddItemToObject(object, "assist",
                          assist == ASSIST_UNCHOSEN ? cJSON_CreateNull()
                                                    : cJSON_CreateBool(assist == ASSIST_ON));
    json_add_paint(object, guest->preferences.paint);
    json_add_number(object, "handicap", guest->preferences.handicap);
    cJSON_AddBoolToObject(object, "hidden", guest->is_hidden);
    cJSON_AddBoolToObject(object, "shown", guest_is_shown(&desk->guests, venue->services.names, guest->id));
    cJSON_AddNumberToObject(object, "seen_at", (double)guest->seen_at);
    json_add_id(object, "station", station ? station->record.id : 0);
    json_add_id(object, "booking", booking ? booking->record.id : 0);
    return object;
}
