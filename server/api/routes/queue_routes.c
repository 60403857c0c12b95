/* /api/queue. A ticket is a secret that a phone makes up, so sending it twice signs up once. */

#include <string.h>

#include "common/base/text.h"
#include "server/api/json/queue_json.h"
#include "server/api/json/venue_json.h"
#include "server/api/request/lookup.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/venue/queue/turns.h"

enum { TICKET_DIGITS = 32 };

void route_queue(void *context, http_exchange *exchange) {
    http_respond_json(exchange, 200, queue_json_for_screens(venue_of(context)));
}

void route_queue_groups(void *context, http_exchange *exchange) {
    http_respond_json(exchange, 200, queue_json_for_staff(venue_of(context)));
}

/* False means that it has answered. */
static bool read_ticket(http_exchange *exchange, content_id *ticket) {
    const char *secret = http_parameter(exchange, "ticket");
    if (strlen(secret) != TICKET_DIGITS || strspn(secret, "0123456789abcdef") != TICKET_DIGITS) {
        http_respond_error(exchange, 400, "a ticket is 32 random hexadecimal digits, in lower case");
        return false;
    }
    *ticket = content_id_of(secret, TICKET_DIGITS);
    return true;
}

void route_ticket(void *context, http_exchange *exchange) {
    content_id ticket;
    if (!read_ticket(exchange, &ticket)) {
        return;
    }
    const queue_group *group = queue_find_ticket(venue_of(context), ticket);
    if (group) {
        http_respond_json(exchange, 200, queue_json_for_group(venue_of(context), group));
    } else {
        http_respond_error(exchange, 404, "you are no longer in the queue");
    }
}

static uint32_t count_members(form *form, const char *field) {
    uint32_t count = form_count(form, field, QUEUE_MAX_MEMBERS);
    if (count == 0) {
        form_fail(form, field, "give at least one name");
    }
    return count;
}

/* A phone has one box for both, so a code may come as a name. */
static queue_member read_member(form *form, const venue *venue, uint32_t index) {
    field_path name = form_path("members[%u].name", index), code = form_path("members[%u].code", index);
    bool has_code = form_has(form, code.text);
    const stored_guest *guest =
        guest_book_find_code(&venue->desk.guests, form_raw_text(form, has_code ? code.text : name.text));
    queue_member member = {.guest = guest ? guest->id : 0};
    if (!guest && has_code) {
        form_fail(form, code.text, "no guest has that code; check it, or sign up with a nickname");
    } else if (!guest) {
        form_nickname(form, name.text, venue, member.name);
    }
    return member;
}

static void conclude_sign_up(http_exchange *exchange, venue *venue, const queue_group *wanted) {
    conflict conflict = {0};
    const queue_group *group = queue_join(venue, wanted, &conflict.why);
    if (!group) {
        respond_conflict(exchange, &conflict);
    } else if (content_id_is_none(wanted->ticket)) {
        respond_saved(exchange, venue, 201, queue_json_for_staff(venue));
    } else {
        respond_saved(exchange, venue, 201, queue_json_for_group(venue, group));
    }
}

/* The try counts before the body is read, since that may be a guess at a code. */
void route_sign_up(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    queue_group wanted = {.host = http_request_of(exchange)->address.s_addr};
    if (!read_ticket(exchange, &wanted.ticket)) {
        return;
    }
    const queue_group *earlier = queue_find_ticket(venue, wanted.ticket);
    if (earlier) {
        respond_saved(exchange, venue, 200, queue_json_for_group(venue, earlier));
        return;
    }
    reason why;
    if (!queue_allow_try(venue, wanted.host, &why)) {
        http_respond_error(exchange, 429, why.text);
        return;
    }
    form form = form_open(exchange, FIELDS("members"));
    wanted.member_count = count_members(&form, "members");
    for (uint32_t i = 0; i < wanted.member_count; i++) {
        wanted.members[i] = read_member(&form, venue, i);
    }
    if (form_close(&form)) {
        conclude_sign_up(exchange, venue, &wanted);
    }
}

void route_add_group(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    form form = form_open(exchange, FIELDS("guests"));
    queue_group wanted = {.member_count = count_members(&form, "guests")};
    for (uint32_t i = 0; i < wanted.member_count; i++) {
        const stored_guest *guest = form_guest(&form, form_path("guests[%u]", i).text, venue);
        wanted.members[i].guest = guest ? guest->id : 0;
    }
    if (form_close(&form)) {
        conclude_sign_up(exchange, venue, &wanted);
    }
}

/* One that has gone already is no mistake. */
static void remove_group(http_exchange *exchange, venue *venue, queue_group *group) {
    if (group) {
        queue_remove(venue, group);
    }
    respond_saved(exchange, venue, 200, NULL);
}

void route_leave_queue(void *context, http_exchange *exchange) {
    content_id ticket;
    if (read_ticket(exchange, &ticket)) {
        remove_group(exchange, venue_of(context), queue_find_ticket(venue_of(context), ticket));
    }
}

void route_remove_group(void *context, http_exchange *exchange) {
    remove_group(exchange, venue_of(context), queue_find(venue_of(context), id_in_path(exchange, "group")));
}

static void read_corrections(form *form, const venue *venue, const queue_group *group,
                             name_text corrections[QUEUE_MAX_MEMBERS]) {
    if (form_count(form, "names", QUEUE_MAX_MEMBERS) != group->member_count) {
        form_fail(form, "names", "expected a name or null for each of the %u in it", group->member_count);
    }
    for (uint32_t i = 0; i < group->member_count; i++) {
        field_path field = form_path("names[%u]", i);
        if (form_has(form, field.text)) {
            form_nickname(form, field.text, venue, corrections[i].text);
        }
    }
}

void route_approve_group(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    queue_group *group = queue_find(venue, id_in_path(exchange, "group"));
    if (!group) {
        http_respond_error(exchange, 404, "they are no longer in the queue");
        return;
    }
    name_text corrections[QUEUE_MAX_MEMBERS] = {0};
    form form = form_open(exchange, FIELDS("names"));
    if (form_has(&form, "names")) {
        read_corrections(&form, venue, group, corrections);
    }
    if (form_close(&form)) {
        reason why;
        respond_saved_outcome(exchange, venue, queue_approve(venue, group, corrections, &why), &why);
    }
}

void route_change_queue(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    queue_settings settings = venue->desk.queue.settings;
    form form = form_open(exchange, FIELDS("open", "minutes", "room"));
    settings.is_open = form_has(&form, "open") ? form_bool(&form, "open") : settings.is_open;
    if (form_has(&form, "minutes")) {
        settings.minutes = (uint32_t)form_integer(&form, "minutes", 1, BOOKING_MAX_MINUTES);
    }
    if (form_find(&form, "room")) {
        const room *room = form_room(&form, "room", venue);
        text_copy(settings.room, NAME_SIZE, room ? room->name : "");
    }
    if (form_close(&form)) {
        queue_configure(venue, &settings);
        respond_saved(exchange, venue, 200, queue_json_for_staff(venue));
    }
}

void route_launch_groups(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    uint32_t groups[BOOKING_MAX_PLAYERS];
    form form = form_open(exchange, FIELDS("groups"));
    uint32_t count = form_count(&form, "groups", BOOKING_MAX_PLAYERS);
    if (count == 0) {
        form_fail(&form, "groups", "choose at least one group, such as those in the queue's \"next\"");
    }
    for (uint32_t i = 0; i < count; i++) {
        groups[i] = (uint32_t)form_integer(&form, form_path("groups[%u]", i).text, 1, UINT32_MAX);
    }
    if (!form_close(&form)) {
        return;
    }
    conflict conflict = {0};
    const booking *booking = turns_launch(venue, groups, count, &conflict.why);
    if (booking) {
        respond_saved(exchange, venue, 200, booking_json(venue, booking));
    } else {
        respond_conflict(exchange, &conflict);
    }
}
