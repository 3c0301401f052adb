#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace lucida {

/// Empty unless all of the word is one number that fits the type.
template <class T>
std::optional<T> parse_number(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    T number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

/// Walks the lines and words of a text model file, and knows where it is.
class TextCursor {
public:
    TextCursor(std::string_view text, Location file);

    /// Moves to the next line that is neither blank nor a comment, if there is one.
    bool next_line();
    /// Empty at the end of the line or at a comment. A backslash at the end of a line joins the next one to it.
    std::string_view next_word();
    /// The next word, in lower case.
    std::string next_keyword();
    /// The next word, which must be a number that a scene can hold. `what` names it in the error.
    std::string_view next_number(std::string_view what);
    /// The same, but "0" for NaN, which exporters write for the normals and UVs of faces without area.
    std::string_view next_number_or_zero(std::string_view what);
    std::string_view peek_word() const { return TextCursor(*this).next_word(); }
    bool at_line_end();
    /// The rest of the line, as a name that may have spaces and '#' in it. Only a '#' on its own starts a comment.
    std::string_view rest_as_name();

    /// The text after this line.
    std::string_view unread() const { return unread_; }
    /// The place of the last word.
    Location where() const { return {file_.file, line_number_, static_cast<int>(word_start_ + 1)}; }
    [[noreturn]] void fail(std::string_view cause) const { throw InputError(where(), cause); }

private:
    std::string_view as_number(std::string_view word, std::string_view what) const;
    void take_line();

    Location file_;
    std::string_view unread_;
    std::string_view line_;
    int line_number_ = 0;
    std::size_t word_start_ = 0;
    std::size_t position_ = 0;
};

}  // namespace lucida
