#pragma once

#include <map>

namespace lucida {

/// A cache that keeps what the last commit used, and nothing older. It is not thread-safe.
template <class Key, class Item>
class Generations {
public:
    /// The item, which is value-initialised if it is new. The reference lasts until the next sweep.
    Item& operator[](const Key& key) {
        Entry& entry = entries_[key];
        entry.used = true;
        return entry.item;
    }

    /// Drops what was not asked for since the last sweep.
    void sweep() {
        std::erase_if(entries_, [](const auto& entry) { return !entry.second.used; });
        for (auto& [key, entry] : entries_) entry.used = false;
    }

private:
    struct Entry {
        Item item{};
        bool used = false;
    };
    std::map<Key, Entry> entries_;
};

}  // namespace lucida
