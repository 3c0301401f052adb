/* A plugin that describes itself wrongly, in the way that the build's FLAW names. */
#include <string.h>

#include "lucida_integrator.h"

static LucidaStatus render_unit(const LucidaJob* job) { return job->services->get_status(job); }

static int has(const char* flaw) { return strcmp(FLAW, flaw) == 0; }

const void* lucida_get_plugin(const char* id) {
    static LucidaParameter parameter = {sizeof parameter, LUCIDA_NUMBER_PARAMETER, "gain", "", 1, 0, 2, NULL};
    static const LucidaIntegrator sound = {sizeof sound, 0, "sound", .render_unit = render_unit};
    static LucidaIntegrator flawed = {sizeof flawed, 0, "flawed", "", 1, &parameter, .render_unit = render_unit};
    static const LucidaIntegrator* const integrators[] = {&sound, &flawed};
    static const LucidaPlugin plugin = {sizeof plugin, 2, integrators};

    if (has("size")) flawed.size = 8;
    if (has("name")) flawed.name = "My.Path";
    if (has("taken")) flawed.name = "path";
    if (has("idle")) flawed.render_unit = NULL;
    if (has("default")) parameter.default_value = 3;
    if (has("choices")) parameter.type = LUCIDA_CHOICE_PARAMETER;
    return strcmp(id, has("version") ? "lucida.integrators/0" : LUCIDA_PLUGIN_ID) == 0 ? &plugin : NULL;
}
