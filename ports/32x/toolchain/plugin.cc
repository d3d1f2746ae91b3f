// Turns Debian's SH-4 compiler into one for the SH-2, whose back end it holds but has no option
// for.
#include <gcc-plugin.h>
// These depend on the first.
#include <plugin-version.h>
#include <tm.h>
#include <tree-pass.h>

int plugin_is_GPL_compatible;

// In GCC 12 this pass deletes comparisons that are needed.
static void skip_faulty_pass(void *should_run, void * /* unused */)
{
    if (current_pass->name != nullptr && strstr(current_pass->name, "sh_treg_combine") != nullptr)
        *static_cast<bool *>(should_run) = false;
}

int plugin_init(plugin_name_args *plugin_info, plugin_gcc_version *version)
{
    if (!plugin_default_version_check(version, &gcc_version))
        return 1;
    target_flags = static_cast<int>((target_flags & ~MASK_ARCH) | SELECT_SH2);
    register_callback(plugin_info->base_name, PLUGIN_OVERRIDE_GATE, skip_faulty_pass, nullptr);
    return 0;
}
