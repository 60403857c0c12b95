#include "server/http/errand.h"

#include <sodium.h>

#include "common/base/memory.h"

static int *count_of(route_context *served, const errand *errand) {
    return errand->is_public ? &served->public_errands : &served->operator_errands;
}

static bool work(job *job) {
    errand *running = (errand *)job;
    running->has_succeeded = running->work(running);
    return true;
}

static void finish(job *job) {
    errand *done = (errand *)job;
    --*count_of(done->served, done);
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
    int *count = count_of(served, wanted);
    if (*count >= (wanted->is_public ? ERRAND_MAX_PUBLIC : ERRAND_MAX_FOR_OPERATOR)) {
        http_respond_error(exchange, 503, "too many requests are waiting; try again in a moment");
        if (wanted->release) {
            wanted->release((errand *)wanted);
        }
        return;
    }
    ++*count;
    errand *copy = memory_copy(wanted, 1, size);
    copy->job = (job){.lane = wanted->job.lane, .work = work, .destroy = finish, .is_released = true};
    copy->served = served;
    copy->store = served->venue->services.archive.store;
    copy->exchange = exchange;
    copy->size = size;
    jobs_submit(&served->venue->jobs, &copy->job);
}
