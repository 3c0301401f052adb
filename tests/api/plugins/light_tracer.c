/* A light tracer. It does not draw the lights themselves, nor what the camera sees in mirrors and glass. */
#include <string.h>

#include "lucida_integrator.h"

static void* array(const LucidaJob* job) { return job->services->allocate(job, job->path_count * sizeof(float)); }

static LucidaStatus render_unit(const LucidaJob* job) {
    const LucidaServices* lucida = job->services;
    uint32_t count = job->path_count;
    uint32_t *path = array(job), *ray = array(job), *link = array(job), *pixel = array(job), *bounces = array(job);
    float *power[3], *color[3], *random[4], *more[4];
    for (int c = 0; c < 3; ++c) power[c] = array(job), color[c] = array(job);
    for (int r = 0; r < 4; ++r) random[r] = array(job), more[r] = array(job);
    if (lucida->get_status(job) != LUCIDA_OK) return LUCIDA_FAILED;

    for (uint32_t i = 0; i < count; ++i) path[i] = i;
    lucida->sequence(job, count, job->first_path, path, 0, random);
    lucida->sequence(job, count, job->first_path, path, 1, more);
    lucida->light_rays(job, count, random, more, more[2], ray, power);
    for (uint32_t set = 2; count > 0; set += 2) {
        if (lucida->intersect(job, count, ray, NULL, color, bounces) != LUCIDA_OK) return LUCIDA_FAILED;
        for (uint32_t i = 0; i < count; ++i) {
            for (int c = 0; c < 3; ++c) power[c][i] *= color[c][i];
            bounces[i] += 1;
        }

        lucida->sequence(job, count, job->first_path, path, set, random);
        lucida->sample_camera(job, count, ray, random, link, pixel);
        lucida->evaluate_bsdf(job, count, link, color, NULL, NULL);
        for (uint32_t i = 0; i < count; ++i) {
            for (int c = 0; c < 3; ++c) color[c][i] *= power[c][i];
        }
        lucida->trace_links(job, count, link, color);
        lucida->splat(job, count, pixel, bounces, color);

        lucida->sequence(job, count, job->first_path, path, set + 1, random);
        lucida->sample_bsdf(job, count, ray, random, ray, color);
        const float survival = set < 6 ? 1 : 0.8F;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; ++i) {
            if (ray[i] == LUCIDA_NOTHING || random[2][i] >= survival) continue;
            for (int c = 0; c < 3; ++c) power[c][kept] = power[c][i] * color[c][i] / survival;
            path[kept] = path[i];
            ray[kept++] = ray[i];
        }
        count = kept;
    }
    return LUCIDA_OK;
}

const void* lucida_get_plugin(const char* id) {
    static const LucidaIntegrator tracer = {.size = sizeof tracer,
                                            .flags = LUCIDA_FROM_LIGHTS | LUCIDA_SPLATS,
                                            .name = "light",
                                            .render_unit = render_unit};
    static const LucidaIntegrator* const integrators[] = {&tracer};
    static const LucidaPlugin plugin = {sizeof plugin, 1, integrators};
    return strcmp(id, LUCIDA_PLUGIN_ID) == 0 ? &plugin : NULL;
}
