#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/user_error.h"

// Numbers of varying length, and lists of records that are stored a column at a time. A record needs a function
// eachField(record, visit) in its own namespace. Internal to this folder.

namespace warpglass::wire {

inline std::uint64_t zigzag(std::int64_t value) {
    return (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
}

inline std::uint64_t unzigzag(std::uint64_t value) {
    return (value >> 1) ^ (0 - (value & 1));
}

inline void put(std::string& out, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
    out += static_cast<char>(value);
}

inline void put(std::string& out, std::string_view bytes) {
    put(out, bytes.size());
    out += bytes;
}

template <class Record>
void putList(std::string& out, std::span<const Record> records) {
    std::vector<std::string> columns;
    for (Record record : records) {
        eachField(record, [&](auto&... fields) {
            columns.resize(sizeof...(fields));
            auto column = columns.begin();
            (put(*column++, static_cast<std::uint64_t>(fields)), ...);
        });
    }
    put(out, records.size());
    put(out, columns.size());
    for (const std::string& column : columns) put(out, column);
}

[[noreturn]] inline void refuseActivity() {
    throw UserError("has activity that makes no sense");
}

inline void require(bool sound) {
    if (!sound) refuseActivity();
}

class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    bool atEnd() const { return rest_.empty(); }

    [[gnu::always_inline]] std::uint64_t number() {
        std::uint64_t value = 0;
        for (int shift = 0;; shift += 7) {
            require(!rest_.empty() && shift < 64);
            const auto byte = static_cast<unsigned char>(rest_.front());
            rest_.remove_prefix(1);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) return value;
        }
    }

    /// Of things that take a byte or more each, so that a false count cannot claim much memory.
    std::size_t count() {
        constexpr std::uint64_t maxPerList = 4'000'000;
        const std::uint64_t value = number();
        require(value <= std::min<std::uint64_t>(rest_.size(), maxPerList));
        return value;
    }

    std::string_view bytes() {
        const std::uint64_t size = number();
        require(size <= rest_.size());
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    /// Reads a list whose count has been read. A column that an older writer did not have reads as zeros.
    template <class Record>
    void forEach(std::size_t records, auto&& visit) {
        std::vector<Reader> columns;
        for (std::size_t left = count(); left > 0; --left) columns.emplace_back(bytes());
        for (; records > 0; --records) {
            Record record{};
            eachField(record, [&]<class... Field>(Field&... fields) {
                auto column = columns.begin();
                ((fields = static_cast<Field>(column == columns.end() ? 0 : (column++)->number())), ...);
            });
            visit(record);
        }
    }

    template <class Record>
    std::vector<Record> list() {
        std::vector<Record> records;
        forEach<Record>(count(), [&](const Record& record) { records.push_back(record); });
        return records;
    }

private:
    std::string_view rest_;
};

}  // namespace warpglass::wire
