#include "server/venue/core/guest_book.h"

#include <sodium.h>
#include <string.h>
#include <time.h>

#include "common/base/text.h"

enum { BUCKET_COUNT = 1 << 15, SHORTEST_CODE_SEARCH = 4, SECONDS_PER_SIGHTING = 60 };

struct guest_entry {
    stored_guest record;                 /* first, so that a record leads back to its entry */
    char *key;                           /* of its name. The same block holds the next two. */
    const char *label_key, *plain_label; /* of the name with any number; and that without accents */
    guest_entry *next[GUEST_INDEX_COUNT];
};

/* FNV-1a. Only staff and holders of the join key choose what is hashed. */
static guest_entry **bucket_of(const guest_book *book, guest_index index, const char *text) {
    uint32_t hash = 2166136261u;
    for (; *text; text++) {
        hash = (hash ^ (uint8_t)*text) * 16777619u;
    }
    return &book->buckets[index][hash % BUCKET_COUNT];
}

static const char *indexed_text(const guest_entry *entry, guest_index index) {
    return index == GUESTS_BY_NAME    ? entry->key
           : index == GUESTS_BY_LABEL ? entry->label_key
                                      : entry->record.code;
}

static player_name own_name_of(const stored_guest *guest) {
    player_name own = {.guest = guest->id, .number = guest->number};
    text_copy(own.name, NAME_SIZE, guest->name);
    return own;
}

static name_key label_key_of(const stored_guest *guest) {
    player_name own = own_name_of(guest);
    return name_key_of(guest->number > 1 ? name_shown(NULL, &own).text : guest->name);
}

static void make_keys(guest_entry *entry) {
    name_key key = name_key_of(entry->record.name), label = label_key_of(&entry->record);
    name_key plain = name_key_plain(&label);
    size_t size = strlen(key.text) + 1, label_size = strlen(label.text) + 1,
           plain_size = strlen(plain.text) + 1;
    entry->key = memcpy(memory_new(size + label_size + plain_size, 1), key.text, size);
    entry->label_key = memcpy(entry->key + size, label.text, label_size);
    entry->plain_label = memcpy(entry->key + size + label_size, plain.text, plain_size);
}

static void link_entry(guest_book *book, guest_entry *entry) {
    make_keys(entry);
    for (guest_index index = 0; index < GUEST_INDEX_COUNT; index++) {
        if (!book->buckets[index]) {
            book->buckets[index] = memory_new(BUCKET_COUNT, sizeof(guest_entry *));
        }
        if (indexed_text(entry, index)[0] != '\0') {
            guest_entry **bucket = bucket_of(book, index, indexed_text(entry, index));
            entry->next[index] = *bucket;
            *bucket = entry;
        }
    }
}

static void unlink_entry(guest_book *book, guest_entry *entry) {
    for (guest_index index = 0; index < GUEST_INDEX_COUNT; index++) {
        guest_entry **place = bucket_of(book, index, indexed_text(entry, index));
        while (*place && *place != entry) {
            place = &(*place)->next[index];
        }
        if (*place) {
            *place = entry->next[index];
        }
    }
    free(entry->key);
}

static void append(void *context, const stored_guest *record) {
    guest_book *book = context;
    book->entries = memory_grow(book->entries, book->count, sizeof(guest_entry *));
    guest_entry *entry = book->entries[book->count++] = memory_new(1, sizeof *entry);
    entry->record = *record;
    link_entry(book, entry);
}

void guest_book_free(guest_book *book) {
    for (uint32_t i = 0; i < book->count; i++) {
        free(book->entries[i]->key);
        free(book->entries[i]);
    }
    free(book->entries);
    for (guest_index index = 0; index < GUEST_INDEX_COUNT; index++) {
        free(book->buckets[index]);
    }
}

static guest_entry *entry_of(const guest_book *book, uint32_t id) {
    uint32_t low = 0, high = id ? book->count : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (book->entries[middle]->record.id == id) {
            return book->entries[middle];
        }
        if (book->entries[middle]->record.id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

const stored_guest *guest_book_find(const guest_book *book, uint32_t id) {
    const guest_entry *entry = entry_of(book, id);
    if (entry && entry->record.merged_into) {
        entry = entry_of(book, entry->record.merged_into);
    }
    return entry && !entry->record.is_erased ? &entry->record : NULL;
}

const stored_guest *guest_book_find_code(const guest_book *book, const char *typed) {
    char code[GUEST_CODE_SIZE];
    const char *fragment = strrchr(typed, '#');
    if (book->count == 0 || guest_code_read(fragment ? fragment + 1 : typed, code) != GUEST_CODE_SIZE - 1) {
        return NULL;
    }
    const guest_entry *entry = *bucket_of(book, GUESTS_BY_CODE, code);
    while (entry && sodium_memcmp(entry->record.code, code, sizeof code) != 0) {
        entry = entry->next[GUESTS_BY_CODE];
    }
    return entry ? guest_book_find(book, entry->record.id) : NULL;
}

static const stored_guest *holder_of_label(const guest_book *book, name_key label) {
    const guest_entry *entry = book->count > 0 ? *bucket_of(book, GUESTS_BY_LABEL, label.text) : NULL;
    while (entry && strcmp(entry->label_key, label.text) != 0) {
        entry = entry->next[GUESTS_BY_LABEL];
    }
    return entry ? &entry->record : NULL;
}

const stored_guest *guest_book_find_numbered(const guest_book *book, const char *label) {
    const stored_guest *holder = holder_of_label(book, name_key_of(label));
    return holder && holder->number > 1 ? holder : NULL;
}

const stored_guest *guest_book_next_named(const guest_book *book, const name_key *key,
                                          const stored_guest *previous) {
    const guest_entry *entry = previous          ? ((const guest_entry *)previous)->next[GUESTS_BY_NAME]
                               : book->count > 0 ? *bucket_of(book, GUESTS_BY_NAME, key->text)
                                                 : NULL;
    while (entry && strcmp(entry->key, key->text) != 0) {
        entry = entry->next[GUESTS_BY_NAME];
    }
    return entry ? &entry->record : NULL;
}

const stored_guest *guest_book_next_by_name(const guest_book *book, const name_key *key,
                                            const stored_guest *previous) {
    const stored_guest *next = NULL;
    for (const stored_guest *each = NULL; (each = guest_book_next_named(book, key, each));) {
        if (each->is_by_name && (!previous || each->number > previous->number) &&
            (!next || each->number < next->number)) {
            next = each;
        }
    }
    return next;
}

typedef struct {
    name_key part;
    char code[GUEST_CODE_SIZE];
    size_t part_size, code_length;
} search_terms;

typedef enum { FIT_NONE, FIT_WITHIN, FIT_START, FIT_WHOLE } search_fit;

static search_fit fit_of(const guest_entry *entry, const search_terms *terms) {
    if (terms->code_length >= SHORTEST_CODE_SEARCH &&
        memcmp(entry->record.code, terms->code, terms->code_length) == 0) {
        return FIT_WHOLE;
    }
    const char *place = strstr(entry->plain_label, terms->part.text);
    if (!place || entry->key[0] == '\0') {
        return FIT_NONE;
    }
    if (place != entry->plain_label) {
        return FIT_WITHIN;
    }
    const char *rest = place + terms->part_size;
    return rest[0] == '\0' || (rest[0] == ' ' && rest[1] == '#') ? FIT_WHOLE : FIT_START;
}

static bool comes_before(const guest_entry *entry, search_fit fit, const stored_guest *other,
                         search_fit other_fit) {
    return fit != other_fit ? fit > other_fit : entry->record.seen_at > other->seen_at;
}

/* The newest are tried first, so nearly all of the rest lose to the last one kept, at one comparison each. */
size_t guest_book_search(const guest_book *book, const char *typed, const stored_guest **found,
                         size_t capacity) {
    name_key key = name_key_of(typed);
    search_terms terms = {.part = name_key_plain(&key)};
    terms.part_size = strlen(terms.part.text);
    terms.code_length = guest_code_read(typed, terms.code);
    const stored_guest *holder = guest_book_find_code(book, typed);
    if (holder) {
        found[0] = holder;
        return 1;
    }
    search_fit *fits = memory_new(capacity, sizeof *fits);
    size_t total = 0;
    for (uint32_t i = book->count; i-- > 0;) {
        const guest_entry *entry = book->entries[i];
        search_fit fit = entry->record.merged_into ? FIT_NONE : fit_of(entry, &terms);
        if (fit == FIT_NONE) {
            continue;
        }
        size_t place = total < capacity ? total : capacity;
        for (; place > 0 && comes_before(entry, fit, found[place - 1], fits[place - 1]); place--) {
            if (place < capacity) {
                found[place] = found[place - 1];
                fits[place] = fits[place - 1];
            }
        }
        if (place < capacity) {
            found[place] = &entry->record;
            fits[place] = fit;
        }
        total++;
    }
    free(fits);
    return total;
}

bool guest_book_has_room(const guest_book *book, uint32_t more, reason *why) {
    return book->count + more <= GUEST_BOOK_MAX ||
           refuse(why, "the server has its limit of %d guests", GUEST_BOOK_MAX);
}

/* Someone may have "Sam #2" for a nickname, and two long ones may be cut to the same. */
static bool is_label_taken(const guest_book *book, const stored_guest *guest) {
    const stored_guest *holder = holder_of_label(book, label_key_of(guest));
    return holder && holder->id != guest->id;
}

static void give_number(const guest_book *book, stored_guest *guest) {
    name_key key = name_key_of(guest->name);
    guest->number = 1;
    for (const stored_guest *each = NULL; (each = guest_book_next_named(book, &key, each));) {
        guest->number = each->number >= guest->number ? each->number + 1 : guest->number;
    }
    while (is_label_taken(book, guest)) {
        guest->number++;
    }
}

const stored_guest *guest_book_add(guest_book *book, const char *name, bool is_by_name) {
    stored_guest record = {.id = ++book->last_id, .is_by_name = is_by_name};
    record.created_at = record.seen_at = time(NULL);
    text_copy(record.name, NAME_SIZE, name);
    guest_code_make(record.code);
    give_number(book, &record);
    append(book, &record);
    store_put_guest(saver_change(book->saver), &record);
    book->revision++;
    return &book->entries[book->count - 1]->record;
}

void guest_book_put(guest_book *book, stored_guest changed) {
    guest_entry *entry = entry_of(book, changed.id);
    if (changed.name[0] != '\0' && strcmp(name_key_of(changed.name).text, entry->key) != 0) {
        give_number(book, &changed);
    }
    unlink_entry(book, entry);
    entry->record = changed;
    link_entry(book, entry);
    store_put_guest(saver_change(book->saver), &changed);
    book->revision++;
}

/* Just after loading, those further down a bucket are the older. */
static bool has_older_double(const guest_entry *entry) {
    const guest_entry *other = entry->next[GUESTS_BY_LABEL];
    while (other && strcmp(other->label_key, entry->label_key) != 0) {
        other = other->next[GUESTS_BY_LABEL];
    }
    return other != NULL;
}

/* Restoring a backup can bring together two who were each the only Sam. */
bool guest_book_restore(guest_book *book, reason *why) {
    bool is_read = store_load_guests(book->saver->store, append, book, &book->last_id, why);
    for (uint32_t i = 0; is_read && i < book->count; i++) {
        if (has_older_double(book->entries[i])) {
            stored_guest renumbered = book->entries[i]->record;
            give_number(book, &renumbered);
            guest_book_put(book, renumbered);
        }
    }
    return is_read;
}

void guest_book_note_visit(guest_book *book, uint32_t id) {
    const stored_guest *guest = guest_book_find(book, id);
    int64_t now = time(NULL);
    if (guest && llabs(now - guest->seen_at) >= SECONDS_PER_SIGHTING) {
        stored_guest seen = *guest;
        seen.seen_at = now;
        guest_book_put(book, seen);
    }
}

/* Each keeps its code, since a card with it may be at someone's home. */
void guest_book_redirect(guest_book *book, uint32_t id, uint32_t into) {
    for (uint32_t i = 0; i < book->count; i++) {
        const stored_guest *each = &book->entries[i]->record;
        if (each->id == id || each->merged_into == id) {
            stored_guest stub = {.id = each->id, .merged_into = into, .created_at = each->created_at};
            memcpy(stub.code, each->code, sizeof stub.code);
            guest_book_put(book, stub);
        }
    }
}

void guest_book_erase(guest_book *book, uint32_t id) {
    for (uint32_t i = 0; i < book->count; i++) {
        const stored_guest *each = &book->entries[i]->record;
        if (each->id == id || each->merged_into == id) {
            guest_book_put(book, (stored_guest){.id = each->id,
                                                .is_erased = true,
                                                .merged_into = each->merged_into,
                                                .created_at = each->created_at});
        }
    }
}

player_name guest_own_name(const guest_book *book, uint32_t id) {
    const stored_guest *guest = guest_book_find(book, id);
    return guest ? own_name_of(guest) : (player_name){.name = NAME_ANONYMOUS};
}

name_text guest_shown(const guest_book *book, const name_filter *filter, uint32_t id) {
    player_name own = guest_own_name(book, id);
    return name_shown(filter, &own);
}

bool guest_is_shown(const guest_book *book, const name_filter *filter, uint32_t id) {
    player_name own = guest_own_name(book, id);
    return own.guest != 0 && !name_is_filtered(filter, &own);
}
