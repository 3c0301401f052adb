#include "import/gltf/json.hpp"

#include <unordered_map>
#include <utility>

#include <nlohmann/json.hpp>

namespace lucida::gltf {

/// Takes the events of nlohmann's parser.
class Json::Builder {
public:
    Builder(std::string_view text, const Location& file) : text_(text), file_(file) {}

    Json build() && {
        if (text_.size() > std::numeric_limits<std::uint32_t>::max()) throw InputError(file_, "the JSON is over 4 GiB");
        nlohmann::json::sax_parse(text_, this);
        json_.values_.push_back(pending_.back());
        return std::move(json_);
    }

    bool null() { return add(Type::null, 0); }
    bool boolean(bool flag) { return add(Type::flag, flag ? 1 : 0); }
    bool number_integer(std::int64_t number) { return add(Type::number, static_cast<double>(number)); }
    bool number_unsigned(std::uint64_t number) { return add(Type::number, static_cast<double>(number)); }
    bool number_float(double number, const std::string& /*digits*/) { return add(Type::number, number); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool string(const std::string& text) {
        add(Type::text, 0);
        pending_.back().first = json_.characters_.size();
        pending_.back().size = static_cast<std::uint32_t>(text.size());
        json_.characters_ += text;
        return true;
    }
    bool key(const std::string& name) {
        const auto [entry, is_new] = key_numbers_.try_emplace(name, json_.keys_.size());
        if (is_new) json_.keys_.push_back(name);
        if (json_.keys_.size() > 1 << 24) throw InputError(file_, "the JSON has more than 16 million different keys");
        key_ = entry->second;
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(Type::object); }
    bool start_array(std::size_t /*size*/) { return open(Type::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    [[noreturn]] bool parse_error(std::size_t byte, const std::string& /*token*/,
                                  const nlohmann::json::exception& error) {
        constexpr int number_overflow = 406;
        if (error.id == number_overflow) throw InputError(file_, "the JSON has a number that is too large");
        if (byte > text_.size()) throw InputError(file_, "the JSON is empty or cut short");
        const std::string_view before = text_.substr(0, byte - 1);
        const Location where{file_.file, static_cast<int>(std::ranges::count(before, '\n') + 1),
                             static_cast<int>(before.size() - before.rfind('\n'))};
        throw InputError(where, "this is not valid JSON, at or before " + in_quotes(text_.substr(before.size(), 16)));
    }

private:
    bool add(Type type, double number) {
        pending_.push_back({type, std::exchange(key_, 0), 0, {number}});
        return true;
    }

    bool open(Type type) {
        open_.push_back(pending_.size());
        return add(type, 0);
    }

    bool close() {
        const auto parent = pending_.begin() + static_cast<std::ptrdiff_t>(open_.back());
        open_.pop_back();
        parent->first = json_.values_.size();
        parent->size = static_cast<std::uint32_t>(pending_.end() - parent - 1);
        json_.values_.insert(json_.values_.end(), parent + 1, pending_.end());
        pending_.erase(parent + 1, pending_.end());
        return true;
    }

    std::string_view text_;
    const Location& file_;
    Json json_;
    /// Each open list or object, followed by its items so far.
    std::vector<Value> pending_;
    std::vector<std::size_t> open_;
    std::unordered_map<std::string, std::uint32_t> key_numbers_;
    std::uint32_t key_ = 0;
};

Json Json::parse(std::string_view text, const Location& file) { return Builder(text, file).build(); }

const Json::Value* Json::find(const Value& object, std::string_view key) const {
    for (std::size_t index = object.size; index-- > 0;) {
        if (keys_[item(object, index).key] == key) return &item(object, index);
    }
    return nullptr;
}

}  // namespace lucida::gltf
