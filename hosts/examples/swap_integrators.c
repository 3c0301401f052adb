/* Builds a scene from arrays, renders it with one integrator, swaps in another and renders again.
 *
 *   cc swap_integrators.c -I ../../plugin_api -ldl -o swap_integrators
 *   ./swap_integrators ../../build/lib/liblucida.so whitted.png path.png
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lucida.h"

static const LucidaApi* api;
static LucidaRenderer renderer;

static void fail(const char* message) {
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static void check(LucidaStatus status) {
    if (status != LUCIDA_OK) fail(api->last_error());
}

static void load_plugin(const char* path) {
    void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void* symbol = library ? dlsym(library, LUCIDA_ENTRY_NAME) : NULL;
    if (!symbol) fail(dlerror());

    LucidaEntry get_api = NULL;
    memcpy((void*)&get_api, (const void*)&symbol, sizeof get_api); /* ISO C has no cast for this. */
    api = get_api(LUCIDA_API_ID);
    if (!api || api->size < sizeof *api) fail("the library is older than this program");
}

static LucidaNode create(const char* kind, const char* type) {
    LucidaNode node = 0;
    check(api->create_node(renderer, kind, type, NULL, &node));
    return node;
}

static void set_three(LucidaNode node, const char* parameter, double x, double y, double z) {
    check(api->set_value(renderer, node, parameter, LUCIDA_FLOAT64, (double[]){x, y, z}, 3));
}

static void build_scene(void) {
    const LucidaNode camera = create("camera", "perspective");
    set_three(camera, "position", 0, 2, 6);
    set_three(camera, "look_at", 0, 0.8, 0);
    check(api->set_value(renderer, create("film", "film"), "size", LUCIDA_INT32, (int32_t[]){320, 180}, 2));
    set_three(create("environment", "environment"), "color", 0.15, 0.2, 0.35);

    const LucidaNode sun = create("light", "sun");
    set_three(sun, "direction", 1, -2, -1);
    set_three(sun, "irradiance", 2, 1.8, 1.5);

    /* A square floor and a pyramid, in the default material. */
    const float positions[] = {-9, 0, 9, 9, 0, 9, 9, 0, -9, -9, 0, -9, 0, 0, 1, 2, 0, 1, 2, 0, -1, 0, 0, -1, 1, 2, 0};
    const uint32_t face_sizes[] = {4, 3, 3, 3, 3};
    const uint32_t indices[] = {0, 1, 2, 3, 4, 5, 8, 5, 6, 8, 6, 7, 8, 7, 4, 8};
    const LucidaNode mesh = create("object", "mesh");
    check(api->set_value(renderer, mesh, "positions", LUCIDA_FLOAT32, positions, sizeof positions / sizeof(float)));
    check(api->set_value(renderer, mesh, "face_sizes", LUCIDA_UINT32, face_sizes, 5));
    check(api->set_value(renderer, mesh, "indices", LUCIDA_UINT32, indices, 16));

    const LucidaNode red = create("material", "diffuse");
    set_three(red, "color", 0.8, 0.1, 0.1);
    const LucidaNode ball = create("object", "sphere");
    set_three(ball, "center", -1.2, 1, 0);
    check(api->set_value(renderer, ball, "radius", LUCIDA_FLOAT64, (double[]){1}, 1));
    check(api->set_value(renderer, ball, "material", LUCIDA_NODE, &red, 1));
}

static void render(const char* integrator, const char* image) {
    LucidaNode settings = 0;
    check(api->find_node(renderer, "render", NULL, &settings));
    check(api->set_value(renderer, settings, "integrator", LUCIDA_TEXT, integrator, strlen(integrator)));
    check(api->set_yaml(renderer, "render.samples", "16"));
    check(api->start_commit(renderer)); /* The second commit builds no BVH, since no object has changed. */
    check(api->wait(renderer, -1));

    check(api->start_render(renderer));
    LucidaStatus status = LUCIDA_RUNNING;
    while (status == LUCIDA_RUNNING) {
        double fraction = 0;
        status = api->wait(renderer, 0.5);
        check(api->get_progress(renderer, &fraction));
        printf("%s: %.0f%%\n", integrator, 100 * fraction);
    }
    check(status);
    check(api->save_image(renderer, image));
}

int main(int count, char** arguments) {
    if (count != 4) fail("usage: swap_integrators LIBRARY FIRST_IMAGE SECOND_IMAGE");
    load_plugin(arguments[1]);
    check(api->create_renderer(NULL, &renderer));
    build_scene();
    render("whitted", arguments[2]);
    render("path", arguments[3]);
    check(api->destroy_renderer(renderer));
    return EXIT_SUCCESS;
}
