#pragma once

#include <vector>

#include "core/error.hpp"
#include "import/gltf/json.hpp"
#include "math/vector.hpp"

namespace lucida::gltf {

/// A value in a JSON text, which may be absent. It knows its path, such as "meshes[2].name", and puts it in the
/// InputError that it throws if it is not what was asked for.
class Field {
public:
    static Field parse(std::string_view text, const Location& file);

    explicit operator bool() const { return value_ != nullptr; }
    /// Absent if this is absent or has no such key.
    Field operator[](std::string_view key) const;
    /// The item of this list that `index` points to.
    Field at(const Field& index) const;
    /// Empty if this is absent.
    std::vector<Field> items() const;

    double number() const;
    double number(double fallback) const { return *this ? number() : fallback; }
    /// Not negative.
    std::size_t whole() const;
    std::size_t whole(std::size_t fallback) const { return *this ? whole() : fallback; }
    bool flag(bool fallback) const;
    std::string_view text() const;
    std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }
    /// As many as there are in `fallback`.
    std::vector<double> numbers(std::vector<double> fallback) const;
    Vector3d vector(double fallback) const;

    const std::string& path() const { return path_; }
    /// The message is the path, followed by `fault`.
    [[noreturn]] void fail(std::string_view fault) const;

private:
    struct Text;

    Field(std::shared_ptr<const Text> text, const Json::Value* value, std::string path)
        : text_(std::move(text)), value_(value), path_(std::move(path)) {}
    Field item(std::size_t index) const;
    bool is(Json::Type type) const { return value_ && value_->type == type; }
    void expect(bool is_right, std::string_view wanted) const;

    std::shared_ptr<const Text> text_;
    const Json::Value* value_;
    std::string path_;
};

}  // namespace lucida::gltf
