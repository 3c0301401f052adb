#include "geometry/implicit/formula.hpp"

#include <charconv>

#include <OpenImageIO/strutil.h>
#include <fmt/format.h>

#include "core/error.hpp"

namespace lucida {

/// By recursive descent.
class Formula::Parser {
public:
    explicit Parser(std::string_view text) : text_(OIIO::Strutil::lower(text)) {}

    std::vector<Step> equation() && {
        sum();
        if (take("=")) {
            sum();
            apply("-");
        }
        if (!rest().empty()) fail("expected an operator such as + or *");
        return std::move(steps_);
    }

private:
    void sum() {
        product();
        for (const char* sign; (sign = take_either("+", "-")) != nullptr; apply(sign)) product();
    }

    void product() {
        signed_power();
        while (const char* sign = take_either("*", "/")) {
            signed_power();
            // Intervals cannot tell that x*x is never negative.
            const bool is_square =
                *sign == '*' && steps_.back().axis >= 0 && steps_.back().axis == steps_.end()[-2].axis;
            if (is_square) steps_.back() = {.number = 2};
            apply(is_square ? "^" : sign);
        }
    }

    /// -x^2 is -(x^2), and 2^3^2 is 2^9.
    void signed_power() {
        if (++depth_ > deepest_nesting) fail(fmt::format("it is nested more than {} deep", deepest_nesting));
        if (const char* sign = take_either("+", "-")) {
            steps_.push_back({.number = 0});
            signed_power();
            apply(sign);
        } else {
            operand();
            if (take_either("^", "**")) {
                signed_power();
                apply("^");
            }
        }
        --depth_;
    }

    void operand() {
        if (take("(")) {
            sum();
            if (!take(")")) fail("expected an operator or ')'");
            return;
        }
        const std::string_view ahead = rest();
        double number = 0;
        if (const auto [end, error] = std::from_chars(ahead.data(), ahead.data() + ahead.size(), number);
            error == std::errc() && std::isfinite(number)) {
            place_ += static_cast<std::size_t>(end - ahead.data());
            return steps_.push_back({.number = number});
        }
        const std::string_view name = ahead.substr(0, ahead.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
        if (name.empty()) fail("expected a number, a name or '('");
        const std::size_t start = std::exchange(place_, place_ + name.size());
        if (name == "pi") return steps_.push_back({.number = std::numbers::pi});
        if (name == "x" || name == "y" || name == "z") return steps_.push_back({.axis = name[0] - 'x'});
        call(name, start);
    }

    void call(std::string_view name, std::size_t start) {
        const Function* function = find(name);
        if (!function) {
            std::vector<std::string_view> names{"x", "y", "z", "pi"};
            for (const Function& known : formula_functions()) {
                if (known.name.size() > 1) names.push_back(known.name);
            }
            place_ = start;
            fail(unknown_name("name", name, names));
        }
        const std::string usage = fmt::format("{}({})", name, function->arguments);
        if (!take("(")) fail(fmt::format("expected '(', as in {}", usage));
        std::size_t count = 0;
        const auto fits = [&] { return count == function->arity || (count > function->arity && function->folds()); };
        do {
            sum();
            ++count;
            if (fits()) steps_.push_back({function});
        } while (take(","));
        if (!take(")")) fail("expected an operator, ',' or ')'");
        if (fits()) return;
        place_ = start;
        fail(fmt::format("{} does not take {} argument{}", usage, count, count == 1 ? "" : "s"));
    }

    static const Function* find(std::string_view name) {
        const auto found = std::ranges::find(formula_functions(), name, &Function::name);
        return found == formula_functions().end() ? nullptr : &*found;
    }
    void apply(std::string_view name) { steps_.push_back({find(name)}); }

    /// Skips white space.
    std::string_view rest() {
        place_ = std::min(text_.find_first_not_of(" \t\r\n", place_), text_.size());
        return std::string_view(text_).substr(place_);
    }
    bool take(std::string_view symbol) {
        if (!rest().starts_with(symbol)) return false;
        place_ += symbol.size();
        return true;
    }
    const char* take_either(const char* first, const char* second) {
        return take(first) ? first : take(second) ? second : nullptr;
    }

    [[noreturn]] void fail(std::string_view cause) {
        const std::string_view ahead = rest();
        throw std::invalid_argument(
            ahead.empty() ? fmt::format("at the end of the formula: {}", cause)
                          : fmt::format("at character {} of the formula, {}: {}", place_ + 1, in_quotes(ahead), cause));
    }

    std::string text_;
    std::size_t place_ = 0, depth_ = 0;
    std::vector<Step> steps_;
};

Formula::Formula(std::string_view text) {
    if (text.size() > longest_text)
        throw std::invalid_argument(
            fmt::format("the formula has {} characters, and the limit is {}", text.size(), longest_text));
    steps_ = Parser(text).equation();
}

}  // namespace lucida
