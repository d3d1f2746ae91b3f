#include "cli/options/options.h"
#include "cli/output/message.h"
#include "formats/io/platform.h"
#include "lib/threads/thread_pool.h"

#include <limits.h>
#include <string.h>

size_t thread_count_from_options(const arguments_t *arguments)
{
    return (size_t)option_number(arguments, "jobs", 1, THREAD_POOL_MAX_THREADS,
                                 (int64_t)platform_core_count());
}

file_list_t file_list_from_operands(const arguments_t *arguments, wanted_files_t wanted,
                                    const char *output_folder)
{
    arguments_expect_files(arguments, 1, INT_MAX);
    file_list_t list = {0};
    int pipes = 0;
    for (int i = 0; i < arguments->operand_count; i++) {
        const char *path = arguments->operands[i];
        if (strcmp(path, "-") == 0 && ++pipes > 1)
            usage_error("standard input can be read only once");
        file_list_add_inputs(&list, path, wanted, output_folder);
    }
    return list;
}
