#include "renderer.hpp"

#include <nlohmann/json.hpp>

#include "errors.hpp"
#include "status_line.hpp"
#include "system.hpp"

namespace lucida::cli {
namespace {

/// A wait ends with its task, so this delays nothing but the next look at the progress and at Ctrl-C.
constexpr double seconds_between_looks = 0.05;

const LucidaApi& load_api() {
    const auto get_api = reinterpret_cast<LucidaEntry>(plugin_symbol(LUCIDA_ENTRY_NAME));
    const auto* table = static_cast<const LucidaApi*>(get_api(LUCIDA_API_ID));
    if (!table || table->size < sizeof(LucidaApi)) throw std::runtime_error("the plugin is older than this program");
    return *table;
}

}  // namespace

const LucidaApi& api() {
    static const LucidaApi& table = load_api();
    return table;
}

void check(LucidaStatus status) {
    if (status == LUCIDA_BAD_INPUT) throw BadInput(api().last_error());
    if (status != LUCIDA_OK) throw std::runtime_error(api().last_error());
}

Renderer::Renderer(unsigned threads) {
    const LucidaOptions options{sizeof options, threads};
    check(api().create_renderer(&options, &handle_));
}

Renderer::~Renderer() { api().destroy_renderer(handle_); }

void Renderer::load(const std::string& path, const Meanwhile& meanwhile) const {
    check(api().start_load(handle_, path.c_str()));
    finish_task(meanwhile);
}

void Renderer::commit(const Meanwhile& meanwhile) const {
    check(api().start_commit(handle_));
    finish_task(meanwhile);
}

void Renderer::render(const Meanwhile& meanwhile) const {
    check(api().start_render(handle_));
    finish_task(meanwhile);
}

double Renderer::progress() const {
    double fraction = 0;
    check(api().get_progress(handle_, &fraction));
    return fraction;
}

Json Renderer::kinds() const {
    const char* json = nullptr;
    check(api().describe_types(handle_, &json));
    return Json::parse(json);
}

Json Renderer::statistics() const {
    const char* json = nullptr;
    check(api().get_statistics(handle_, &json));
    return Json::parse(json);
}

void Renderer::finish_task(const Meanwhile& meanwhile) const {
    LucidaStatus status = LUCIDA_RUNNING;
    while (status == LUCIDA_RUNNING) {
        status = api().wait(handle_, seconds_between_looks);
        const char* warning = nullptr;
        while (api().take_warning(handle_, &warning) == LUCIDA_OK && warning) {
            print_message(std::string("warning: ") + warning);
        }
        if (status == LUCIDA_RUNNING && meanwhile) meanwhile();
    }
    clear_status_line();
    if (status != LUCIDA_CANCELLED) check(status);
}

}  // namespace lucida::cli
