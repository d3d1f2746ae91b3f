/* What the module has in place of the parts of the library that need a disk, a process or another
 * library. web.mk leaves those parts out. */
#include "cli/web/memory_files.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/io/platform.h"
#include "formats/series/readers.h"

#include <errno.h>
#include <setjmp.h>
#include <string.h>

/* The module's one import. It must throw, and the instance cannot be used again. */
__attribute__((import_module("page"), import_name("fail"))) _Noreturn void page_fail(const char *);

static void report_lack_of_memory(void)
{
    page_fail("out of memory");
}

__attribute__((constructor)) static void start(void)
{
    memory_set_handler(report_lack_of_memory);
}

/* Only memory_try leads here, and the module does not link if it uses that. */
void longjmp(jmp_buf place, int value)
{
    (void)place;
    (void)value;
    __builtin_trap();
}

void platform_prefer_large_pages(void *memory, size_t size_bytes)
{
    (void)memory;
    (void)size_bytes;
}

bool output_open(output_t *output, const char *path, unsigned flags, fault_t *fault)
{
    *output = (output_t){.flags = flags};
    if (!(flags & OUTPUT_REPLACE) && memory_file_find(path) != NULL)
        return FAIL(fault, "%s: %s", path, strerror(EEXIST));
    output->name = memory_format("%s", path);
    output->draft_path = memory_format("/drafts/%s", path);
    output->file = fopen(output->draft_path, "wb");
    return true;
}

bool output_check(output_t *output, fault_t *fault)
{
    return !ferror(output->file) || FAIL(fault, "%s: %s", output->name, strerror(errno));
}

/* Nothing in memory survives a crash, so the draft can wait. */
bool output_publish(output_t *output, fault_t *fault)
{
    return output_check(output, fault);
}

bool output_close(output_t *output, bool keep, fault_t *fault)
{
    bool ok = false;
    if (output->file != NULL) {
        fflush(output->file);
        ok = keep && output_check(output, fault);
        fclose(output->file);
        if (ok)
            memory_file_rename(output->draft_path, output->name);
        memory_file_remove(output->draft_path);
    }
    memory_free(output->name);
    memory_free(output->draft_path);
    *output = (output_t){0};
    return ok;
}

/* The module reads replays and ghosts, and no logs in text or loggers' files. */
bool series_open_journal(series_t *series, fault_t *fault)
{
    return journal_series_open(series, &(bytes_t){0}, fault);
}

bool logger_series_open(series_t *series, fault_t *fault)
{
    return FAIL(fault, "%s: not a Chicane replay", series->name);
}
