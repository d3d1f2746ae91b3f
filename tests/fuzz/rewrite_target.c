/* Any YAML, edited at random and written back in place. */
#include "formats/yaml/rewrite.h"
#include "formats/yaml/tree_comparison.h"
#include "tests/fuzz/harness.h"
#include "tests/support/random_edits.h"

#include <string.h>
#include <xxhash.h>

static void edit(const bytes_t *text, json_t *wanted, uint32_t random)
{
    fault_t fault = {0};
    bytes_t result;
    if (yaml_rewrite(&result, "input", text, wanted, &fault))
        harness_insist(result.size == text->size &&
                           memcmp(result.data, text->data, text->size) == 0,
                       "no edit changes nothing");
    bytes_free(&result);
    for (uint32_t left = 1 + random / 2 % 3; left > 0; left--)
        random_edit(wanted, &random);
    if (yaml_rewrite(&result, "input", text, wanted, &fault)) {
        json_t *found = yaml_tree_parse("result", &result, &fault);
        harness_insist(yaml_tree_reads_as(found, wanted), "the result reads as wanted");
        json_decref(found);
    } else {
        harness_insist(result.size == 0 && *fault.text != '\0', "a refusal has a reason");
    }
    bytes_free(&result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bytes_t text = {0};
    bytes_add(&text, data, size);
    json_t *tree = yaml_tree_parse("input", &text, &(fault_t){0});
    if (json_is_object(tree))
        edit(&text, tree, XXH32(data, size, 0) | 1);
    json_decref(tree);
    bytes_free(&text);
    return 0;
}
