#include "import/gltf/field.hpp"

#include <fmt/format.h>

namespace lucida::gltf {

struct Field::Text {
    Location file;
    Json json;
};

Field Field::parse(std::string_view text, const Location& file) {
    const auto parsed = std::make_shared<const Text>(file, Json::parse(text, file));
    if (parsed->json.root().type != Json::Type::object) throw InputError(file, "this is JSON, but not glTF");
    return {parsed, &parsed->json.root(), {}};
}

Field Field::operator[](std::string_view key) const {
    expect(!value_ || is(Json::Type::object), "an object");
    const Json::Value* member = value_ ? text_->json.find(*value_, key) : nullptr;
    if (member && member->type == Json::Type::null) member = nullptr;
    return {text_, member, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key)};
}

Field Field::at(const Field& index) const {
    expect(!value_ || is(Json::Type::list), "a list");
    const std::size_t count = value_ ? value_->size : 0;
    if (index.whole() >= count) index.fail(fmt::format("is {}, but there are {} {}", index.whole(), count, path_));
    return item(index.whole());
}

std::vector<Field> Field::items() const {
    expect(!value_ || is(Json::Type::list), "a list");
    std::vector<Field> result;
    result.reserve(value_ ? value_->size : 0);
    for (std::size_t index = 0; value_ && index < value_->size; ++index) result.push_back(item(index));
    return result;
}

double Field::number() const {
    expect(is(Json::Type::number), "a number");
    return value_->number;
}

std::size_t Field::whole() const {
    const double value = number();
    expect(value >= 0 && value < 0x1p40 && value == std::floor(value), "a whole number from 0 to 2^40");
    return static_cast<std::size_t>(value);
}

bool Field::flag(bool fallback) const {
    expect(!value_ || is(Json::Type::flag), "true or false");
    return value_ ? value_->number != 0 : fallback;
}

std::string_view Field::text() const {
    expect(is(Json::Type::text), "text");
    return text_->json.text_of(*value_);
}

std::vector<double> Field::numbers(std::vector<double> fallback) const {
    if (!value_) return fallback;
    if (!is(Json::Type::list) || value_->size != fallback.size()) {
        fail(fmt::format("must be a list of {} numbers", fallback.size()));
    }
    for (std::size_t index = 0; index < fallback.size(); ++index) fallback[index] = item(index).number();
    return fallback;
}

Vector3d Field::vector(double fallback) const {
    const std::vector<double> xyz = numbers({fallback, fallback, fallback});
    return {xyz[0], xyz[1], xyz[2]};
}

void Field::fail(std::string_view fault) const { throw InputError(text_->file, fmt::format("{} {}", path_, fault)); }

Field Field::item(std::size_t index) const {
    return {text_, &text_->json.item(*value_, index), fmt::format("{}[{}]", path_, index)};
}

void Field::expect(bool is_right, std::string_view wanted) const {
    if (!is_right) fail(value_ ? fmt::format("must be {}", wanted) : "is missing");
}

}  // namespace lucida::gltf
