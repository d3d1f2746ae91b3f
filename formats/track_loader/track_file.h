/* Loads a track of any kind: built in, YAML (road or stunt), or a Stunts file. */
#ifndef FORMATS_TRACK_LOADER_TRACK_FILE_H
#define FORMATS_TRACK_LOADER_TRACK_FILE_H

#include "formats/io/bytes.h"
#include "formats/track/track_memory.h"
#include "formats/yaml/reader.h"

/* Compiles a built-in track or a file. Release it with track_free. */
bool track_file_load(track_t *track, const char *name_or_path, fault_t *fault);

/* The steps of that: the YAML text, to which a Stunts file is converted; the same, parsed; and
 * compiling it. */
bool track_file_fetch(bytes_t *text, const char *name_or_path, fault_t *fault);
bool track_file_open(document_t *document, const char *name_or_path, fault_t *fault);
bool track_file_read(track_t *track, value_t root);

/* As track_file_read, but a stunt track's road need not lead anywhere yet. */
bool track_file_read_unfinished(track_t *track, value_t root);

/* Converts a Stunts file or a LayOut export to YAML, even if it cannot be raced. */
bool track_file_import(bytes_t *yaml, const char *path, fault_t *fault);

#endif
