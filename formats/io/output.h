/* Files to write, which appear whole or not at all. The path "-" is standard output. */
#ifndef FORMATS_IO_OUTPUT_H
#define FORMATS_IO_OUTPUT_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"

#include <stdio.h>

enum {
    OUTPUT_REPLACE = 1,  /* an existing file may be replaced */
    OUTPUT_BINARY = 2,   /* refuse a terminal */
    OUTPUT_SEEKABLE = 4, /* always go through a draft, even for a pipe */
    OUTPUT_DURABLE = 8,  /* on the disk before it takes the old one's place, in case power fails */
    OUTPUT_PRIVATE = 16, /* a new file is for its owner's eyes alone */
};

typedef struct {
    FILE *file;
    char *name;       /* for messages */
    char *draft_path; /* where `file` is until it is committed, or NULL */
    char *draft_name; /* the name that it has, or takes for an instant, beside its place */
    bool has_draft, is_nameless;
    char *final_path; /* NULL if the draft is to be copied into `stream` */
    FILE *stream;
    unsigned flags;
    char *published_path; /* where output_publish has put it, or NULL */

    /* If the caller sets this, it sees the finished draft, and may stop it from taking its place.
     */
    bool (*approve)(void *context, const char *draft_path, fault_t *fault);
    void *approval_context;
} output_t;

/* A device or a pipe is written to as it is; only a file can be replaced. */
bool output_is_stream(const char *path);

/* Fails if output_open would, because the path exists or cannot be written. */
bool output_is_free(const char *path, unsigned flags, fault_t *fault);

bool output_open(output_t *output, const char *path, unsigned flags, fault_t *fault);

/* Fails if an earlier write to `file` did. */
bool output_check(output_t *output, fault_t *fault);

/* Puts an unfinished file in its place, so that what is written to it survives a crash. It is
 * locked against being replaced. If it is gone by the end all the same, closing it fails and keeps
 * a copy. */
bool output_publish(output_t *output, fault_t *fault);

/* Puts the file in its place if `keep` is set and all went well; otherwise removes the draft. */
bool output_close(output_t *output, bool keep, fault_t *fault);

/* The whole of the above, for a file that is already in memory. */
bool output_write(const char *path, unsigned flags, const bytes_t *contents, fault_t *fault);

/* For a program that is dying. It is safe in a signal handler. */
void output_remove_drafts(void);

#endif
