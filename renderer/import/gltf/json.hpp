#pragma once

#include <cstdint>
#include <deque>

#include "core/error.hpp"

namespace lucida::gltf {

/// Parsed JSON, in a third of the memory that the parser's own values take.
class Json {
public:
    enum class Type : std::uint8_t { null, flag, number, text, list, object };

    struct Value {
        Type type : 8 = Type::null;
        /// In an object, the number of its key.
        std::uint32_t key : 24 = 0;
        /// Of a text, a list or an object.
        std::uint32_t size = 0;
        union {
            /// A flag is 0 or 1.
            double number = 0;
            /// Where its characters or its items start.
            std::size_t first;
        };
    };

    /// Throws InputError.
    static Json parse(std::string_view text, const Location& file);

    const Value& root() const { return values_.back(); }
    const Value& item(const Value& list, std::size_t index) const { return values_[list.first + index]; }
    /// Null if there is no such key. Of several, the last.
    const Value* find(const Value& object, std::string_view key) const;
    std::string_view text_of(const Value& text) const { return {characters_.data() + text.first, text.size}; }

private:
    class Builder;

    std::deque<Value> values_;
    std::deque<std::string> keys_{""};
    std::string characters_;
};

}  // namespace lucida::gltf
