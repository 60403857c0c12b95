/* Every guest's record. They are all in memory, at about 220 bytes each, so the desk finds one without
 * waiting for the disk, and goes on working while the disk refuses. A pointer to a record stays good.
 *
 * Keep ids, and ask for the name on its way out. Hiding, erasing, renaming and merging then need no more. */
#pragma once

#include "server/store/saving/saver.h"
#include "server/store/stored_guests.h"

enum { GUEST_BOOK_MAX = 1000000 };

typedef struct guest_entry guest_entry;

typedef enum { GUESTS_BY_NAME, GUESTS_BY_LABEL, GUESTS_BY_CODE, GUEST_INDEX_COUNT } guest_index;

/* Zeroed apart from the saver, it is ready. */
typedef struct {
    saver *saver;
    guest_entry **entries; /* in the order of their ids */
    guest_entry **buckets[GUEST_INDEX_COUNT];
    uint32_t count, last_id;
    uint32_t revision;
} guest_book;

/* It reads the store itself, so call it before any job runs. */
bool guest_book_restore(guest_book *book, reason *why);
void guest_book_free(guest_book *book);

/* NULL if there is none, or it was erased. One that was merged gives the record that it went into. */
const stored_guest *guest_book_find(const guest_book *book, uint32_t id);

/* Likewise, by a code or the address of a card. */
const stored_guest *guest_book_find_code(const guest_book *book, const char *typed);

/* The one who is shown as this, if it has a number: "Sam #2". A bare name is anyone's. */
const stored_guest *guest_book_find_numbered(const guest_book *book, const char *label);

/* Those whose name has this key, one by one. `previous` starts as NULL. */
const stored_guest *guest_book_next_named(const guest_book *book, const name_key *key,
                                          const stored_guest *previous);

/* Of those, the ones that a bare name finds, from the lowest number up. */
const stored_guest *guest_book_next_by_name(const guest_book *book, const name_key *key,
                                            const stored_guest *previous);

/* By a part of the name as it is shown, or the start of the code. A whole name comes before one that starts
 * so, and that before one that only contains it; then the last seen is first. Gives how many it found in all.
 */
size_t guest_book_search(const guest_book *book, const char *typed, const stored_guest **found,
                         size_t capacity);

bool guest_book_has_room(const guest_book *book, uint32_t more, reason *why);

/* These add to the open change. The name is normalised and not empty, and the book has room. */
const stored_guest *guest_book_add(guest_book *book, const char *name, bool is_by_name);

/* Replaces the record with this id. A new name gets a new number. */
void guest_book_put(guest_book *book, stored_guest changed);

void guest_book_note_visit(guest_book *book, uint32_t id);

/* From now on the one id stands for the other, as do those that stood for it. */
void guest_book_redirect(guest_book *book, uint32_t id, uint32_t into);

/* With the codes of those that stood for it. */
void guest_book_erase(guest_book *book, uint32_t id);

/* It has yet to pass name_shown. One who is not in the book is NAME_ANONYMOUS. */
player_name guest_own_name(const guest_book *book, uint32_t id);

/* What any screen or route gets: "Sam", "Sam #2" or NAME_ANONYMOUS. */
name_text guest_shown(const guest_book *book, const name_filter *filter, uint32_t id);
bool guest_is_shown(const guest_book *book, const name_filter *filter, uint32_t id);
