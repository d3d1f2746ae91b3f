#ifndef CLI_COMMON_SIBLING_H
#define CLI_COMMON_SIBLING_H

/* Becomes the program chicane-NAME that stands beside this one, with the arguments from argv[1].
 * Returns only if it cannot, having said why. */
void sibling_run(const char *name, char *argv[]);

#endif
