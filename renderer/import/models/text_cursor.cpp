#include "import/models/text_cursor.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/schema.hpp"

namespace lucida {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

std::string_view without_last_blanks(std::string_view text) {
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

}  // namespace

TextCursor::TextCursor(std::string_view text, Location file) : file_(std::move(file)), unread_(text) {
    if (unread_.starts_with(byte_order_mark)) unread_.remove_prefix(byte_order_mark.size());
}

bool TextCursor::next_line() {
    while (!unread_.empty()) {
        take_line();
        if (!at_line_end()) return true;
    }
    return false;
}

bool TextCursor::at_line_end() {
    while (true) {
        while (position_ < line_.size() && is_blank(line_[position_])) ++position_;
        if (line_.substr(position_) != "\\") return position_ == line_.size() || line_[position_] == '#';
        take_line();
    }
}

std::string_view TextCursor::next_word() {
    const bool is_empty = at_line_end();
    word_start_ = position_;
    if (is_empty) return {};
    const std::size_t end = line_.size() - (line_.ends_with('\\') ? 1 : 0);
    while (position_ < end && !is_blank(line_[position_])) ++position_;
    return line_.substr(word_start_, position_ - word_start_);
}

std::string TextCursor::next_keyword() {
    std::string keyword(next_word());
    for (char& letter : keyword) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return keyword;
}

std::string_view TextCursor::next_number(std::string_view what) { return as_number(next_word(), what); }

std::string_view TextCursor::next_number_or_zero(std::string_view what) {
    const std::string_view word = next_word();
    // Microsoft's C library wrote NaN as -1.#IND00 or 1.#QNAN0.
    const auto has = [&](std::string_view part) { return word.find(part) != std::string_view::npos; };
    const bool has_letters = std::ranges::any_of(word, [](char c) { return c == 'N' || c == 'n'; });
    return has_letters && (has(".#IND") || has(".#QNAN") || std::isnan(parse_number<double>(word).value_or(0)))
               ? "0"
               : as_number(word, what);
}

std::string_view TextCursor::as_number(std::string_view word, std::string_view what) const {
    if (word.empty()) fail(fmt::format("{} has too few numbers", what));
    const std::optional<double> number = parse_number<double>(word);
    if (!number || !std::isfinite(*number)) fail(fmt::format("{} needs a number, not {}", what, in_quotes(word)));
    if (abs(*number) > largest_number)
        fail(fmt::format("{} has {}, and the limit is {}", what, *number, largest_number));
    return word;
}

std::string_view TextCursor::rest_as_name() {
    at_line_end();
    word_start_ = std::exchange(position_, line_.size());
    const std::string_view rest = line_.substr(word_start_);
    return without_last_blanks(rest.substr(0, std::min(rest.find(" # "), rest.find("\t# "))));
}

void TextCursor::take_line() {
    const auto* end = std::ranges::find_if(unread_, [](char c) { return c == '\n' || c == '\r' || c == '\0'; });
    line_ = without_last_blanks({unread_.begin(), end});
    unread_ = {end, unread_.end()};
    ++line_number_;
    word_start_ = position_ = 0;
    if (unread_.starts_with('\0')) fail("there is a zero byte in the text: the file is damaged, binary or not UTF-8");
    if (unread_.starts_with('\r')) unread_.remove_prefix(1);
    if (unread_.starts_with('\n')) unread_.remove_prefix(1);
}

}  // namespace lucida
