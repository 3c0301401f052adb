#include "core/node.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

namespace lucida {
namespace {

NodeId next_id() {
    static std::atomic<std::uint64_t> last{0};
    return NodeId{++last};
}

}  // namespace

Node::Node(const Type& type, std::string name, Location where)
    : id_(next_id()), type_(&type), name_(std::move(name)), where_(std::move(where)) {}

Node Node::duplicate() const {
    Node result = *this;
    result.id_ = next_id();
    return result;
}

Node& Node::set(std::string_view parameter, Value value, const Location& where) {
    const Parameter& schema = type_->parameter(parameter, where);
    try {
        value = schema.accept(std::move(value));
    } catch (const std::invalid_argument& error) {
        throw InputError(where, message(error.what()));
    }
    unset(parameter);
    settings_.push_back({&schema, std::move(value), where});
    return *this;
}

void Node::unset(std::string_view parameter) {
    const Parameter& schema = type_->parameter(parameter);
    std::erase_if(settings_, [&](const Setting& setting) { return setting.parameter == &schema; });
}

bool Node::is_set(std::string_view parameter) const { return setting_of(parameter) != nullptr; }

const Value& Node::value(std::string_view parameter) const {
    if (const Setting* setting = setting_of(parameter)) return setting->value;
    const Parameter& schema = type_->parameter(parameter);
    if (schema.required) fail({}, fmt::format("{} is missing", parameter));
    return schema.fallback;
}

const Location& Node::where(std::string_view parameter) const {
    const Setting* setting = setting_of(parameter);
    return setting && setting->where.file ? setting->where : where_;
}

void Node::fail(std::string_view parameter, std::string_view cause) const {
    throw InputError(where(parameter), message(cause));
}

const Node::Setting* Node::setting_of(std::string_view parameter) const {
    const auto found =
        std::ranges::find_if(settings_, [&](const Setting& s) { return s.parameter->name == parameter; });
    return found == settings_.end() ? nullptr : &*found;
}

std::string Node::message(std::string_view cause) const {
    if (is_single(kind())) return fmt::format("{}: {}", name_of(kind()), cause);
    if (name_.empty()) return fmt::format("{} {}: {}", type_->name, name_of(kind()), cause);
    return fmt::format("{} {}: {}", name_of(kind()), in_quotes(name_), cause);
}

}  // namespace lucida
