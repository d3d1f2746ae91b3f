#include "formats/yaml/tree_comparison.h"

#include "formats/io/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <xxhash.h>

/* These keep the cost near linear. Past them, an alignment is still right but may not be least. */
enum { NEAREST_TWINS = 8, NEAREST_CANDIDATES = 32 };

#define NO_LINK SIZE_MAX

/* A value that waits to be visited: with another to compare, or with the hash of its path. */
typedef struct {
    json_t *value, *other;
    uint64_t path;
} visit_t;

typedef struct {
    visit_t *items;
    size_t count, capacity;
} visits_t;

static void push(visits_t *visits, visit_t visit)
{
    visits->items = memory_grow(visits->items, &visits->capacity, visits->count + 1, sizeof visit);
    visits->items[visits->count++] = visit;
}

static bool is_empty_text(const json_t *value)
{
    return json_is_string(value) && json_string_length(value) == 0;
}

/* Compares one level, and leaves those below for later. */
static bool level_reads_as(visits_t *visits, json_t *found, json_t *wanted)
{
    if (json_is_array(wanted) && !json_is_array(found)) {
        if (json_array_size(wanted) != 1 || is_empty_text(found))
            return json_array_size(wanted) == 0 && is_empty_text(found);
        wanted = json_array_get(wanted, 0);
    }
    if (found == NULL || json_typeof(found) != json_typeof(wanted) ||
        json_array_size(found) != json_array_size(wanted) ||
        json_object_size(found) != json_object_size(wanted))
        return false;
    for (size_t i = 0; i < json_array_size(wanted); i++)
        push(visits, (visit_t){json_array_get(found, i), .other = json_array_get(wanted, i)});
    for (void *at = json_object_iter(wanted); at != NULL; at = json_object_iter_next(wanted, at))
        push(visits, (visit_t){json_object_get(found, json_object_iter_key(at)),
                               .other = json_object_iter_value(at)});
    return !json_is_string(wanted) || json_equal(found, wanted);
}

bool yaml_tree_reads_as(json_t *found, json_t *wanted)
{
    if (json_equal(found, wanted))
        return true;
    visits_t visits = {0};
    bool is_same = level_reads_as(&visits, found, wanted);
    while (is_same && visits.count > 0) {
        const visit_t visit = visits.items[--visits.count];
        is_same = level_reads_as(&visits, visit.value, visit.other);
    }
    memory_free(visits.items);
    return is_same;
}

/* The same for any two of which one reads as the other. */
static uint64_t hash_of(json_t *tree)
{
    visits_t visits = {0};
    uint64_t sum = 0;
    push(&visits, (visit_t){.value = tree});
    while (visits.count > 0) {
        const visit_t visit = visits.items[--visits.count];
        json_t *value = visit.value;
        const size_t count = json_array_size(value);
        for (size_t i = 0; i < count; i++)
            push(&visits,
                 (visit_t){json_array_get(value, i),
                           .path = count > 1 ? XXH64(&i, sizeof i, visit.path) : visit.path});
        for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at))
            push(&visits, (visit_t){json_object_iter_value(at),
                                    .path = XXH64(json_object_iter_key(at),
                                                  json_object_iter_key_len(at), ~visit.path)});
        if (json_string_length(value) != 0)
            sum += XXH64(json_string_value(value), json_string_length(value), visit.path + 1);
    }
    memory_free(visits.items);
    return sum;
}

typedef struct {
    uint64_t hash;
    size_t index;
} hashed_item_t;

/* The items of one list that are left once both lists' common ends are set aside. */
typedef struct {
    json_t *list;
    size_t start, end;
    hashed_item_t *sorted;
} middle_t;

typedef struct {
    middle_t old, wanted;
    item_origin_t *origins;
    bool *is_taken; /* by old index */
} alignment_t;

static size_t length_of(const middle_t *middle)
{
    return middle->end - middle->start;
}

static int by_hash(const void *first, const void *second)
{
    const hashed_item_t *a = first;
    const hashed_item_t *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void sort_by_hash(middle_t *middle)
{
    middle->sorted = memory_zeroed(length_of(middle) + 1, sizeof *middle->sorted);
    for (size_t i = middle->start; i < middle->end; i++)
        middle->sorted[i - middle->start] =
            (hashed_item_t){hash_of(json_array_get(middle->list, i)), i};
    qsort(middle->sorted, length_of(middle), sizeof *middle->sorted, by_hash);
}

static bool are_same(const alignment_t *alignment, size_t source, size_t index)
{
    return yaml_tree_reads_as(json_array_get(alignment->old.list, source),
                              json_array_get(alignment->wanted.list, index));
}

static void match(alignment_t *alignment, size_t source, size_t index, item_fate_t fate)
{
    alignment->origins[index] = (item_origin_t){fate, source};
    alignment->is_taken[source] = true;
}

/* A run of `old.sorted`. */
typedef struct {
    size_t start, end;
} twins_t;

/* Where an item would go in `sorted`. */
static size_t place_among(const middle_t *middle, hashed_item_t item)
{
    size_t low = 0;
    for (size_t high = length_of(middle); low < high;) {
        const size_t half = low + (high - low) / 2;
        if (by_hash(&middle->sorted[half], &item) < 0)
            low = half + 1;
        else
            high = half;
    }
    return low;
}

/* The old items of a hash that are nearest to an index. */
static twins_t find_twins(const middle_t *old, hashed_item_t near)
{
    const size_t place = place_among(old, near);
    twins_t run = {place, place};
    while (run.start > 0 && place - run.start < NEAREST_TWINS &&
           old->sorted[run.start - 1].hash == near.hash)
        run.start--;
    while (run.end < length_of(old) && run.end - place < NEAREST_TWINS &&
           old->sorted[run.end].hash == near.hash)
        run.end++;
    return run;
}

/* A pair of equal items, and the pair before it in a common subsequence. */
typedef struct {
    size_t source, index, before;
} link_t;

typedef struct {
    link_t *links;
    size_t count, capacity;
    size_t *tails; /* the link that ends soonest, of those that end a subsequence of each length */
    size_t longest;
} subsequences_t;

/* Hunt and Szymanski's step. */
static void extend(subsequences_t *all, size_t source, size_t index)
{
    size_t low = 0;
    for (size_t high = all->longest; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (all->links[all->tails[middle]].source < source)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < all->longest && all->links[all->tails[low]].source == source)
        return;
    all->links = memory_grow(all->links, &all->capacity, all->count + 1, sizeof *all->links);
    all->links[all->count] = (link_t){source, index, low > 0 ? all->tails[low - 1] : NO_LINK};
    all->tails[low] = all->count++;
    all->longest += low == all->longest;
}

/* Matches a longest common subsequence; if it can, the one in which nothing shifts. */
static void match_unchanged(alignment_t *alignment)
{
    const middle_t *wanted = &alignment->wanted;
    subsequences_t all = {.tails = memory_zeroed(length_of(wanted) + 1, sizeof *all.tails)};
    all.links = memory_grow(NULL, &all.capacity, length_of(wanted) + 1, sizeof *all.links);
    size_t unshifted = 0;
    for (size_t i = wanted->start, expected = i; i < wanted->end; i++, expected++) {
        const uint64_t hash = hash_of(json_array_get(wanted->list, i));
        const twins_t run = find_twins(&alignment->old, (hashed_item_t){hash, expected});
        if (run.end == run.start + 1)
            expected = alignment->old.sorted[run.start].index;
        for (size_t twin = run.end; twin > run.start; twin--)
            extend(&all, alignment->old.sorted[twin - 1].index, i);
        unshifted += alignment->old.end == wanted->end && are_same(alignment, i, i);
    }
    if (unshifted < all.longest) {
        for (size_t at = all.tails[all.longest - 1]; at != NO_LINK; at = all.links[at].before)
            match(alignment, all.links[at].source, all.links[at].index, ITEM_STAYS);
    } else {
        for (size_t i = wanted->start; i < wanted->end && unshifted > 0; i++) {
            if (are_same(alignment, i, i))
                match(alignment, i, i, ITEM_STAYS);
        }
    }
    memory_free(all.links);
    memory_free(all.tails);
}

static void match_moved(alignment_t *alignment)
{
    const middle_t *old = &alignment->old;
    for (size_t i = 0, next = 0; i < length_of(&alignment->wanted); i++) {
        const hashed_item_t item = alignment->wanted.sorted[i];
        while (next < length_of(old) &&
               (old->sorted[next].hash < item.hash || alignment->is_taken[old->sorted[next].index]))
            next++;
        if (next < length_of(old) && alignment->origins[item.index].fate == ITEM_IS_NEW &&
            are_same(alignment, old->sorted[next].index, item.index))
            match(alignment, old->sorted[next].index, item.index, ITEM_MOVES);
    }
}

static size_t likeness(json_t *old, json_t *wanted)
{
    size_t score = json_typeof(old) == json_typeof(wanted);
    for (void *at = json_object_iter(wanted); at != NULL; at = json_object_iter_next(wanted, at)) {
        json_t *value = json_object_get(old, json_object_iter_key(at));
        if (value != NULL)
            score += yaml_tree_reads_as(value, json_object_iter_value(at)) ? 4 : 1;
    }
    return score;
}

/* The indexes of a list's unmatched items, between two items that stay. */
typedef struct {
    size_t *indexes;
    size_t count;
} gap_t;

/* Each item of the shorter gap is taken for a change to the most like it in the longer. */
static void match_gap(alignment_t *alignment, gap_t old, gap_t wanted)
{
    const bool has_grown = wanted.count > old.count;
    const size_t pairs = has_grown ? old.count : wanted.count;
    const size_t spare = old.count + wanted.count - 2 * pairs;
    for (size_t i = 0, skipped = 0; i < pairs; i++) {
        const size_t last =
            spare - skipped < NEAREST_CANDIDATES ? spare : skipped + NEAREST_CANDIDATES;
        const size_t old_step = !has_grown;
        const size_t wanted_step = has_grown;
        size_t best = 0;
        for (size_t skip = skipped; skip <= last; skip++) {
            const size_t score = likeness(
                json_array_get(alignment->old.list, old.indexes[i + skip * old_step]),
                json_array_get(alignment->wanted.list, wanted.indexes[i + skip * wanted_step]));
            skipped = score > best ? skip : skipped;
            best = score > best ? score : best;
        }
        match(alignment, old.indexes[i + skipped * old_step],
              wanted.indexes[i + skipped * wanted_step], ITEM_STAYS);
    }
}

static void match_changed(alignment_t *alignment)
{
    gap_t old = {memory_zeroed(length_of(&alignment->old) + 1, sizeof(size_t)), 0};
    gap_t wanted = {memory_zeroed(length_of(&alignment->wanted) + 1, sizeof(size_t)), 0};
    size_t source = alignment->old.start;
    for (size_t i = alignment->wanted.start; i <= alignment->wanted.end; i++) {
        const item_origin_t origin = i < alignment->wanted.end
                                         ? alignment->origins[i]
                                         : (item_origin_t){ITEM_STAYS, alignment->old.end};
        if (origin.fate == ITEM_IS_NEW)
            wanted.indexes[wanted.count++] = i;
        if (origin.fate != ITEM_STAYS)
            continue;
        for (; source < origin.source; source++) {
            if (!alignment->is_taken[source])
                old.indexes[old.count++] = source;
        }
        match_gap(alignment, old, wanted);
        old.count = wanted.count = 0;
    }
    memory_free(old.indexes);
    memory_free(wanted.indexes);
}

item_origin_t *yaml_list_align(json_t *old, json_t *wanted)
{
    alignment_t alignment = {{old, .end = json_array_size(old)},
                             {wanted, .end = json_array_size(wanted)},
                             memory_zeroed(json_array_size(wanted) + 1, sizeof(item_origin_t)),
                             memory_zeroed(json_array_size(old) + 1, sizeof(bool))};
    middle_t *from = &alignment.old;
    middle_t *to = &alignment.wanted;
    while (length_of(from) > 0 && length_of(to) > 0 && are_same(&alignment, from->start, to->start))
        match(&alignment, from->start++, to->start++, ITEM_STAYS);
    while (length_of(from) > 0 && length_of(to) > 0 &&
           are_same(&alignment, from->end - 1, to->end - 1))
        match(&alignment, --from->end, --to->end, ITEM_STAYS);
    sort_by_hash(from);
    sort_by_hash(to);
    match_unchanged(&alignment);
    match_moved(&alignment);
    match_changed(&alignment);
    memory_free(from->sorted);
    memory_free(to->sorted);
    memory_free(alignment.is_taken);
    return alignment.origins;
}
