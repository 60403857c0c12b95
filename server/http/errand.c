#include "server/http/errand.h"

#include <sodium.h>

#include "common/base/memory.h"

static bool has_room_for(const route_context *served, const http_exchange *exchange, bool is_public) {
    struct in_addr address = http_request_of(exchange)->address;
    int alike = 0, from_address = 0;
    for (const errand *each = served->errands; each; each = each->next) {
        alike += each->is_public == is_public;
        from_address += each->is_public && http_request_of(each->exchange)->address.s_addr == address.s_addr;
    }
    return is_public ? alike < ERRAND_MAX_PUBLIC &&
                           (from_address < ERRAND_MAX_PER_ADDRESS || address_is_own(address))
                     : alike < ERRAND_MAX_FOR_OPERATOR;
}

static void strike_off(errand *done) {
    errand **place = &done->served->errands;
    while (*place != done) {
        place = &(*place)->next;
    }
    *place = done->next;
}

static bool work(job *job) {
    errand *running = (errand *)job;
    running->has_succeeded = running->work(running);
    return true;
}

static void finish(job *job) {
    errand *done = (errand *)job;
    strike_off(done);
    if (!done->has_succeeded) {
        http_respond_error(done->exchange, 503, done->why.text);
    } else if (done->conclude) {
        done->conclude(done);
    } else {
        const char *type = done->content_type ? done->content_type : "application/json";
        http_respond(done->exchange, 200, type, &done->body);
    }
    if (done->release) {
        done->release(done);
    }
    buffer_free(&done->body);
    sodium_memzero(done, done->size);
    free(done);
}

void errand_start(route_context *served, http_exchange *exchange, const errand *wanted, size_t size) {
    if (!has_room_for(served, exchange, wanted->is_public)) {
        http_respond_error(exchange, 503, "too many requests are waiting; try again in a moment");
        if (wanted->release) {
            wanted->release((errand *)wanted);
        }
        return;
    }
    errand *copy = memory_copy(wanted, 1, size);
    copy->job = (job){.lane = wanted->job.lane, .work = work, .destroy = finish, .is_released = true};
    copy->served = served;
    copy->store = served->venue->services.archive.store;
    copy->exchange = exchange;
    copy->size = size;
    copy->next = served->errands;
    served->errands = copy;
    jobs_submit(&served->venue->jobs, &copy->job);
}
