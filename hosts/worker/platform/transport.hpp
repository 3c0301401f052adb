// Descriptors, socket pairs and shared memory.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace lucida::worker {

/// Throws the Failure "`action`: the cause that `code` stands for".
[[noreturn]] void fail_with_code(int code, const std::string& action);

/// An open file that no child keeps, whether it is made by fork or by exec.
class Descriptor {
public:
    Descriptor() = default;
    /// Takes what a system call returned, and throws if that was a failure.
    Descriptor(int number, const char* action);
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    explicit operator bool() const { return number_ >= 0; }
    int number() const { return number_; }

private:
    int number_ = -1;
};

struct SocketPair {
    Descriptor near;
    Descriptor far;
};

/// Each packet arrives whole, or not at all.
SocketPair socket_pair();

struct Packet {
    std::size_t size = 0;
    std::vector<Descriptor> files;
};

enum class Wait { no, yes };

/// These two throw Disconnected. A packet has at most two files, and those that are not open are left out.
void send_packet(const Descriptor& socket, std::span<const std::byte> bytes,
                 std::initializer_list<const Descriptor*> files);
std::optional<Packet> receive_packet(const Descriptor& socket, std::span<std::byte> buffer, Wait wait);

Descriptor create_shared_memory();
void append_to_shared_memory(const Descriptor& memory, std::span<const std::byte> bytes);
/// Read-only. The mapping outlives the descriptor.
std::shared_ptr<const std::byte[]> map_shared_memory(const Descriptor& memory, std::size_t size);

}  // namespace lucida::worker
