#include "api/stand_in.hpp"

#include <fmt/format.h>

#include "engine/catalog.hpp"

namespace lucida::api {
namespace {

/// An edit replaces a node, so the address also tells its state.
const Node* chosen_in(const Document& document) {
    return document.find(Kind::integrator, document.first(Kind::render)->get<std::string>("integrator"));
}

bool is_built_in(std::string_view integrator) {
    return std::ranges::count(default_type(Kind::render)->parameter("integrator").choices, integrator) > 0;
}

}  // namespace

bool StandIn::is_needed_for(const Document& document) const {
    return !name_.empty() && chosen_in(document) == chosen_in(committed_);
}

Document StandIn::applied_to(Document document) const {
    if (is_needed_for(document)) document.put(Node(*document.first(Kind::render)).set("integrator", name_));
    return document;
}

void StandIn::note_commit(Document document) {
    if (!is_needed_for(document)) name_.clear();
    committed_ = std::move(document);
}

void StandIn::note_success(const std::string& integrator) {
    std::erase(working_, integrator);
    working_.push_back(integrator);
}

bool StandIn::note_failure(const std::string& integrator) {
    if (is_built_in(integrator)) return false;
    std::erase(working_, integrator);
    name_ = working_.empty() ? std::get<std::string>(default_type(Kind::render)->parameter("integrator").fallback)
                             : working_.back();
    return true;
}

void StandIn::warn(Monitor& monitor) const {
    if (name_.empty()) return;
    monitor.warn({}, fmt::format("the integrator {} has failed, so {} draws this picture",
                                 in_quotes(chosen_in(committed_)->name()), in_quotes(name_)));
}

}  // namespace lucida::api
