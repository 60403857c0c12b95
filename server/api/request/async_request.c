#include "server/api/request/async_request.h"

#include <sodium.h>

#include "common/base/memory.h"
#include "server/store/stored_names.h"

static bool has_room_for(const api_context *served, const http_exchange *exchange, bool is_public) {
    struct in_addr address = http_request_of(exchange)->address;
    int alike = 0, from_address = 0;
    for (const async_request *each = served->async_requests; each; each = each->next) {
        alike += each->is_public == is_public;
        from_address += each->is_public && http_request_of(each->exchange)->address.s_addr == address.s_addr;
    }
    return is_public
               ? alike < ASYNC_MAX_PUBLIC && (from_address < ASYNC_MAX_PER_ADDRESS || address_is_own(address))
               : alike < ASYNC_MAX_FOR_OPERATOR;
}

static void strike_off(async_request *done) {
    async_request **place = &done->served->async_requests;
    while (*place != done) {
        place = &(*place)->next;
    }
    *place = done->next;
}

static void work(job *job) {
    async_request *running = (async_request *)job;

    if (running->store) {
        store_read_through(running->store, running->names);
    }
    running->has_succeeded = running->work(running);
    if (running->store) {
        store_read_through(running->store, NULL);
    }
}

static void dispose(async_request *done) {
    strike_off(done);
    if (done->release) {
        done->release(done);
    }
    name_filter_release(done->names);
    buffer_free(&done->body);
    sodium_memzero(done, done->size);
    free(done);
}

static void carry_on(void *context, bool is_wanted) {
    async_request *async = context;
    if (is_wanted) {
        jobs_submit(&async->served->venue->jobs, &async->job);
    } else {
        dispose(async);
    }
}

static void finish(job *job) {
    async_request *done = (async_request *)job;
    const char *type = done->content_type ? done->content_type : "application/json";
    if (done->has_succeeded && done->has_more) {
        http_respond_part(done->exchange, type, &done->body, carry_on, done);
        return;
    }
    if (!done->has_succeeded) {
        http_respond_error(done->exchange, 503, done->why.text);
    } else if (done->conclude) {
        done->conclude(done);
    } else {
        http_respond(done->exchange, 200, type, &done->body);
    }
    dispose(done);
}

static store *connection_for(const venue *venue, job_lane lane) {
    return lane == LANE_READING ? venue->reader : lane == LANE_LONG_READING ? venue->long_reader : NULL;
}

void async_request_start(api_context *served, http_exchange *exchange, const async_request *wanted,
                         size_t size) {
    if (!has_room_for(served, exchange, wanted->is_public)) {
        http_respond_error(exchange, 503, "too many requests are waiting; try again in a moment");
        if (wanted->release) {
            wanted->release((async_request *)wanted);
        }
        return;
    }
    async_request *copy = memory_copy(wanted, 1, size);
    copy->job = (job){.lane = wanted->job.lane, .work = work, .destroy = finish, .is_released = true};
    copy->served = served;
    copy->store = connection_for(served->venue, copy->job.lane);
    copy->names = name_filter_retain(served->venue->services.names);
    copy->exchange = exchange;
    copy->size = size;
    copy->next = served->async_requests;
    served->async_requests = copy;
    jobs_submit(&served->venue->jobs, &copy->job);
}
