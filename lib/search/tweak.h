/* The changes that a search makes to a guide. */
#ifndef LIB_SEARCH_TWEAK_H
#define LIB_SEARCH_TWEAK_H

#include "lib/search/guide.h"

typedef enum {
    TWEAK_NONE,
    TWEAK_SPEED,     /* go faster by `amount` */
    TWEAK_LINE,      /* keep `amount` to the right */
    TWEAK_SHORT_CUT, /* drive straight to the last point */
    TWEAK_RESET,     /* press reset */
} tweak_kind_t;

typedef struct {
    tweak_kind_t kind;
    int32_t first, last; /* points of the guide */
    int32_t ramp;        /* how many points the amount takes to come, and to go */
    int32_t amount;
} tweak_t;

enum { MAX_TWEAKS = 16 };

/* Those that lie ahead of a car. Where they overlap, they add up. */
typedef struct {
    tweak_t tweaks[MAX_TWEAKS];
    size_t count;
} tweak_list_t;

/* What may be tried. */
typedef struct {
    int32_t first, last_start, last; /* where a tweak starts, and where it must end by */
    int32_t last_cut;                /* a short cut may end as late as this */
    bool is_repair;                  /* the car has to get past the last point somehow */
    bool may_cut, may_reset;
} tweak_scope_t;

tweak_t tweak_at_random(uint32_t *random, const guide_t *guide, const tweak_scope_t *scope);

/* Does nothing if the list is full. */
void tweak_list_add(tweak_list_t *list, tweak_t tweak);

/* These drop the tweaks that have ended by a point, and those that have yet to begin. */
void tweak_list_drop_passed(tweak_list_t *list, int32_t point);
void tweak_list_drop_ahead(tweak_list_t *list, int32_t point);

/* Its amount at a point. */
static inline int32_t tweak_amount(const tweak_t *tweak, int32_t point)
{
    const int32_t within = min32(point - tweak->first, tweak->last - point);
    if (within <= 0 || within >= tweak->ramp)
        return within <= 0 ? 0 : tweak->amount;
    return fixed_scale(tweak->amount, fixed_smooth(within * ONE / tweak->ramp));
}

#endif
