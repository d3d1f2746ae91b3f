#include "lib/editor/stage_links.h"

#include "engine/track/track.h"
#include "formats/io/user_text.h"
#include "formats/yaml/editable_tree.h"

/* The links of all the stages, to be put back once the list or the names have changed. */
typedef struct {
    json_t *stages[MAX_STAGES];
    stage_link_t links[MAX_STAGES];
    size_t count;
} link_table_t;

static const char *name_of(const json_t *stage)
{
    return stage != NULL ? json_string_value(json_object_get(stage, "name")) : "goal";
}

/* The count of stages if it is not among them, as the goal is not. */
static size_t index_of(const json_t *stages, const json_t *stage)
{
    size_t index = 0;
    while (index < json_array_size(stages) && json_array_get(stages, index) != stage)
        index++;
    return index;
}

static json_t *stage_named(const json_t *stages, const json_t *name)
{
    for (size_t i = 0; i < json_array_size(stages); i++) {
        if (text_names_match(name_of(json_array_get(stages, i)), json_string_value(name)))
            return json_array_get(stages, i);
    }
    return NULL;
}

stage_link_t stage_link_read(const json_t *stages, size_t index)
{
    const json_t *next = json_object_get(json_array_get(stages, index), "next");
    const size_t count = yaml_tree_count(next);
    stage_link_t link;
    for (size_t side = 0; side < 2; side++)
        link.to[side] = count > 0 ? stage_named(stages, yaml_tree_item(next, side % count))
                                  : json_array_get(stages, index + 1);
    return link;
}

/* Whether `next` names just these; a name that is no stage's must not pass for the goal. */
static bool is_written(const json_t *next, stage_link_t link)
{
    const size_t count = stage_link_forks(link) ? 2 : 1;
    bool is = yaml_tree_count(next) == count;
    for (size_t side = 0; is && side < count; side++)
        is =
            text_names_match(json_string_value(yaml_tree_item(next, side)), name_of(link.to[side]));
    return is;
}

void stage_link_write(const json_t *stages, size_t index, stage_link_t link)
{
    json_t *stage = json_array_get(stages, index);
    if (is_written(json_object_get(stage, "next"), link))
        return;
    if (stage_link_forks(link))
        json_object_set_new(stage, "next",
                            json_pack("[ss]", name_of(link.to[0]), name_of(link.to[1])));
    else if (link.to[0] != json_array_get(stages, index + 1))
        yaml_tree_set_text(stage, "next", name_of(link.to[0]));
    else
        json_object_del(stage, "next");
}

static link_table_t read_table(const json_t *stages)
{
    link_table_t table = {.count = json_array_size(stages)};
    for (size_t i = 0; i < table.count; i++) {
        table.stages[i] = json_array_get(stages, i);
        table.links[i] = stage_link_read(stages, i);
    }
    return table;
}

static void write_table(const json_t *stages, const link_table_t *table)
{
    for (size_t i = 0; i < table->count; i++) {
        if (table->stages[i] != NULL)
            stage_link_write(stages, index_of(stages, table->stages[i]), table->links[i]);
    }
}

uint64_t stages_reached(const json_t *stages)
{
    uint64_t reached = 1;
    for (size_t i = 0; i < json_array_size(stages); i++) {
        const stage_link_t link = stage_link_read(stages, i);
        for (size_t side = 0; side < 2 && (reached >> i & 1); side++)
            reached |= link.to[side] != NULL ? UINT64_C(1) << index_of(stages, link.to[side]) : 0;
    }
    return reached;
}

void stages_rename(const json_t *stages, size_t index, const char *name)
{
    const link_table_t table = read_table(stages);
    yaml_tree_set_text(json_array_get(stages, index), "name", name);
    write_table(stages, &table);
}

/* With `right` NULL, there is no fork. */
static bool insert(json_t *stages, size_t after, json_t *left, json_t *right, fault_t *error)
{
    link_table_t table = read_table(stages);
    const stage_link_t onward = table.links[after];
    const bool ok = (right == NULL || !stage_link_forks(onward) ||
                     FAIL(error, "%s already ends in a fork", name_of(table.stages[after]))) &&
                    (table.count + 1 + (right != NULL) <= MAX_STAGES ||
                     FAIL(error, "a track has at most %d stages", MAX_STAGES));
    if (ok) {
        json_array_insert(stages, after + 1, left);
        if (right != NULL) {
            json_array_insert(stages, after + 2, right);
            stage_link_write(stages, after + 2, onward);
        }
        stage_link_write(stages, after + 1, onward);
        table.links[after] = (stage_link_t){{left, right != NULL ? right : left}};
        write_table(stages, &table);
    }
    json_decref(left);
    json_decref(right);
    return ok;
}

bool stages_insert(json_t *stages, size_t after, json_t *stage, fault_t *error)
{
    return insert(stages, after, stage, NULL, error);
}

bool stages_insert_fork(json_t *stages, size_t after, json_t *left, json_t *right, fault_t *error)
{
    return insert(stages, after, left, right, error);
}

/* Has a link pass over a stage. A fork cannot lead to the goal, so it then loses that side. */
static bool pass_over(stage_link_t *link, const json_t *stage, stage_link_t onward)
{
    const size_t side = link->to[1] == stage;
    if (link->to[side] != stage)
        return true;
    if (!stage_link_forks(*link))
        *link = onward;
    else if (stage_link_forks(onward))
        return false;
    else
        link->to[side] = onward.to[0] != NULL ? onward.to[0] : link->to[!side];
    return true;
}

bool stages_remove(json_t *stages, size_t index, fault_t *error)
{
    link_table_t table = read_table(stages);
    const json_t *stage = table.stages[index];
    const stage_link_t onward = table.links[index];
    if (table.count == 1)
        return FAIL(error, "the last stage stays");
    if (index == 0 && stage_link_forks(onward))
        return FAIL(error, "a track cannot start with a fork; first remove that of %s",
                    name_of(stage));
    if (index == 0 && onward.to[0] != table.stages[1])
        return FAIL(error, "the track would start at %s, which %s does not lead to",
                    name_of(table.stages[1]), name_of(stage));
    for (size_t i = 0; i < index; i++) {
        if (!pass_over(&table.links[i], stage, onward))
            return FAIL(error, "%s forks to %s, which forks again; first remove one of the forks",
                        name_of(table.stages[i]), name_of(stage));
    }
    table.stages[index] = NULL;
    json_array_remove(stages, index);
    write_table(stages, &table);
    return true;
}

bool stages_remove_fork(json_t *stages, size_t index, fault_t *error)
{
    const stage_link_t link = stage_link_read(stages, index);
    if (!stage_link_forks(link))
        return FAIL(error, "%s ends in no fork", name_of(json_array_get(stages, index)));
    const uint64_t reached = stages_reached(stages);
    stage_link_write(stages, index, (stage_link_t){{link.to[0], link.to[0]}});
    uint64_t cut_off = reached & ~stages_reached(stages);
    link_table_t table = read_table(stages);
    /* A stage that was already out of reach keeps those that it leads to. */
    for (size_t i = 0; i < table.count; i++) {
        for (size_t side = 0; side < 2 && !(cut_off >> i & 1); side++) {
            if (table.links[i].to[side] != NULL)
                cut_off &= ~(UINT64_C(1) << index_of(stages, table.links[i].to[side]));
        }
    }
    for (size_t i = table.count; i-- > 0;) {
        if (cut_off >> i & 1) {
            table.stages[i] = NULL;
            json_array_remove(stages, i);
        }
    }
    write_table(stages, &table);
    return true;
}
