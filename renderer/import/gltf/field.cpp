#include "import/gltf/field.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace lucida::gltf {

struct Field::Text {
    Location file;
    nlohmann::json root;
};

Field Field::parse(std::string_view text, const Location& file) {
    try {
        const auto parsed = std::make_shared<const Text>(file, nlohmann::json::parse(text));
        if (!parsed->root.is_object()) throw InputError(file, "this is JSON, but not glTF");
        return {parsed, &parsed->root, {}};
    } catch (const nlohmann::json::parse_error& error) {
        if (error.byte > text.size()) throw InputError(file, "the JSON is empty or cut short");
        const std::string_view before = text.substr(0, error.byte - 1);
        const Location where{file.file, static_cast<int>(std::ranges::count(before, '\n') + 1),
                             static_cast<int>(before.size() - before.rfind('\n'))};
        throw InputError(where, "this is not valid JSON, at or before " + in_quotes(text.substr(before.size(), 16)));
    } catch (const nlohmann::json::out_of_range&) {
        throw InputError(file, "the JSON has a number that is too large");
    }
}

Field Field::operator[](std::string_view key) const {
    expect(!value_ || value_->is_object(), "an object");
    const nlohmann::json* member = nullptr;
    if (value_) {
        if (const auto found = value_->find(key); found != value_->end() && !found->is_null()) member = &*found;
    }
    return {text_, member, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key)};
}

Field Field::at(const Field& index) const {
    expect(!value_ || value_->is_array(), "a list");
    const std::size_t count = value_ ? value_->size() : 0;
    if (index.whole() >= count) index.fail(fmt::format("is {}, but there are {} {}", index.whole(), count, path_));
    return item(index.whole());
}

std::vector<Field> Field::items() const {
    expect(!value_ || value_->is_array(), "a list");
    std::vector<Field> result;
    for (std::size_t index = 0; value_ && index < value_->size(); ++index) result.push_back(item(index));
    return result;
}

double Field::number() const {
    expect(value_ && value_->is_number(), "a number");
    return value_->get<double>();
}

std::size_t Field::whole() const {
    const double value = number();
    expect(value >= 0 && value < 0x1p40 && value == std::floor(value), "a whole number from 0 to 2^40");
    return static_cast<std::size_t>(value);
}

bool Field::flag(bool fallback) const {
    expect(!value_ || value_->is_boolean(), "true or false");
    return value_ ? value_->get<bool>() : fallback;
}

std::string_view Field::text() const {
    expect(value_ && value_->is_string(), "text");
    return value_->get_ref<const std::string&>();
}

std::vector<double> Field::numbers(std::vector<double> fallback) const {
    if (!value_) return fallback;
    if (!value_->is_array() || value_->size() != fallback.size()) {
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

Field Field::item(std::size_t index) const { return {text_, &(*value_)[index], fmt::format("{}[{}]", path_, index)}; }

void Field::expect(bool is_right, std::string_view wanted) const {
    if (!is_right) fail(value_ ? fmt::format("must be {}", wanted) : "is missing");
}

}  // namespace lucida::gltf
