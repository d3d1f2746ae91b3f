/* Which entries are one driver's. */
#ifndef LIB_RANKING_DRIVER_KEY_H
#define LIB_RANKING_DRIVER_KEY_H

/* Equal for names that differ only in letter case, in any script; in the spaces, hyphens and
 * underscores around their words; or in characters of no width. It is empty for a blank name. Free
 * the result. */
char *driver_key(const char *name);

#endif
