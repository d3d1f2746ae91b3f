/* Loads a track of any kind: built in, YAML (road or stunt), or a file of Stunts or of
 * Ultimate Stunts. */
#ifndef FORMATS_TRACK_LOADER_TRACK_FILE_H
#define FORMATS_TRACK_LOADER_TRACK_FILE_H

#include "formats/io/bytes.h"
#include "formats/track/track_memory.h"
#include "formats/yaml/reader.h"

/* Compiles a built-in track or a file. Release it with track_free. */
bool track_file_load(track_t *track, const char *name_or_path, fault_t *fault);

typedef void track_notify_t(const char *format, ...);

/* The same, but for an Ultimate Stunts track it says what was approximated, unless given NULL. */
bool track_file_load_with_notes(track_t *track, const char *name_or_path, track_notify_t *notify,
                                fault_t *fault);

/* The steps of loading: the YAML text, to which another game's file is converted; the same, parsed;
 * and compiling it. */
bool track_file_fetch(bytes_t *text, const char *name_or_path, fault_t *fault);
bool track_file_open(document_t *document, const char *name_or_path, fault_t *fault);
bool track_file_read(track_t *track, value_t root);

/* As track_file_read, but a stunt track's road need not lead anywhere yet. */
bool track_file_read_unfinished(track_t *track, value_t root);

/* Converts another game's file to YAML, even if it cannot be raced. */
bool track_file_import(bytes_t *yaml, const char *path, fault_t *fault);

/* Says what that approximated or left out. */
void track_file_list_notes(const bytes_t *yaml, track_notify_t *notify);

#endif
