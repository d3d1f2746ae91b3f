/* What an output was made from, and what was made; kept in a hidden folder beside it. */
#ifndef LIB_EXPORT_STAMP_H
#define LIB_EXPORT_STAMP_H

#include "formats/io/output.h"

typedef struct {
    uint64_t input_path_hash, input_hash;
    uint64_t job_hash;     /* of all that decides the output */
    uint64_t output_hash;  /* of its contents */
    uint64_t status_hash;  /* of its size and time, which save reading it */
    uint64_t earlier_hash; /* of the contents that it was about to replace; or 0 */
    uint64_t is_incomplete;
} export_stamp_t;

/* Fails if the output has none. */
bool stamp_read(export_stamp_t *stamp, const char *output_path);
bool stamp_write(const export_stamp_t *stamp, const char *output_path, fault_t *fault);

/* Of the way from the output's folder to the input, so that the two can be moved together. */
uint64_t stamp_hash_path(const char *input_path, const char *output_path);

/* Each mixes what it reads into `hash`. */
bool stamp_hash_file(uint64_t *hash, const char *path, fault_t *fault);
void stamp_hash_text(uint64_t *hash, const char *text);

/* 0 if there is no such file. */
uint64_t stamp_hash_status(const char *path);

#endif
