#include "profiling/formats/json_splitter.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "support/user_error.h"

namespace warpglass {
namespace {

constexpr std::size_t readBytes = std::size_t{256} << 10;
constexpr std::string_view spaces = " \n\r\t";

bool isSpace(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

/// The first quote, backslash or control character. Most of a trace is in strings, so it takes eight bytes a step.
char* endOfPlainText(char* at) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t ones = 0x0101010101010101;
    // Sets the top bit of the first byte that is below the bound, and perhaps of later ones.
    const auto below = [](std::uint64_t word, std::uint64_t bound) { return (word - ones * bound) & ~word & ones << 7; };
    for (;; at += sizeof(std::uint64_t)) {
        std::uint64_t word = 0;
        std::memcpy(&word, at, sizeof word);
        const std::uint64_t found = below(word ^ ones * '"', 1) | below(word ^ ones * '\\', 1) | below(word, ' ');
        if (found != 0) return at + std::countr_zero(found) / 8;
    }
}

}  // namespace

JsonSplitter::JsonSplitter(ByteSource& source, const ReadProgress& progress) : source_(source), progress_(progress) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    refill();
    if (unread().starts_with(byteOrderMark)) next_ += byteOrderMark.size();
}

/// Keeps what is unread, and returns whether more came.
bool JsonSplitter::refill() {
    if (next_ > 0) std::memmove(buffer_.data(), buffer_.data() + next_, end_ - next_);
    passed_ += next_;
    end_ -= std::exchange(next_, 0);
    buffer_.resize(std::max(buffer_.size(), end_ + readBytes + paddingBytes));
    const std::size_t count = source_.read({buffer_.data() + end_, readBytes});
    end_ += count;
    buffer_[end_] = '\0';
    reportProgress(progress_, source_.share());
    return count > 0;
}

bool JsonSplitter::atEnd() {
    for (;;) {
        while (isSpace(buffer_[next_])) ++next_;
        if (next_ < end_) return false;
        if (!refill()) return true;
    }
}

bool JsonSplitter::take(char sign) {
    if (atEnd() || buffer_[next_] != sign) return false;
    ++next_;
    return true;
}

/// Goes on through the buffer, and returns whether the value ended in it.
bool JsonSplitter::scan(Scan& state) {
    char* const start = buffer_.data() + next_;
    const char* const end = buffer_.data() + end_;
    char* at = start + state.length;
    int depth = state.depth;
    bool inString = state.inString;
    bool ended = false;
    while (at < end && !ended) {
        if (inString) {
            at = endOfPlainText(at);
            if (at == end || (*at == '\\' && at + 1 == end)) break;
            if (*at == '"') {
                inString = false;
                ended = depth == 0;
            } else if (*at == '\\') {
                ++at;
            } else {
                *at = ' ';
            }
        } else if (*at == '"') {
            inString = true;
        } else if (*at == '{' || *at == '[') {
            if (++depth > mostNesting) throw UserError("is nested more than {} deep", mostNesting);
        } else if (depth == 0 && (*at == ',' || *at == '}' || *at == ']' || isSpace(*at))) {
            ended = true;  // a number or a word, which this sign is no part of
            break;
        } else if (*at == '}' || *at == ']') {
            ended = --depth == 0;
        }
        ++at;
    }
    state = {static_cast<std::size_t>(at - start), depth, inString};
    return ended;
}

std::optional<std::span<char>> JsonSplitter::value() {
    if (atEnd()) return std::nullopt;
    Scan state;
    while (!scan(state)) {
        if (state.length > mostValueBytes || !refill()) return std::nullopt;
    }
    const std::span found(buffer_.data() + next_, state.length);
    next_ += state.length;
    return found;
}

bool JsonSplitter::skipValue() {
    if (atEnd()) return false;
    for (Scan state;;) {
        const bool ended = scan(state);
        next_ += std::exchange(state.length, 0);
        if (ended) return true;
        if (!refill()) return false;
    }
}

bool JsonSplitter::seekObjectWith(std::string_view key) {
    constexpr std::size_t lookAhead = 128;
    if (next_ < end_) ++next_;
    for (;;) {
        const bool more = unread().size() >= lookAhead || refill();
        const std::size_t brace = unread().find('{');
        if (brace == std::string_view::npos && !more) return false;
        if (brace != 0) {
            next_ += std::min(brace, unread().size());
            continue;
        }
        const std::string_view inside = unread().substr(1, lookAhead);
        if (inside.substr(std::min(inside.find_first_not_of(spaces), inside.size())).starts_with(key)) return true;
        ++next_;
    }
}

}  // namespace warpglass
