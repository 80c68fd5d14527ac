#include "profiling/trace/batch_builder.h"

#include <utility>

namespace warpglass {
namespace {

template <class Index, class Item, class Key>
auto idOf(Index& index, std::vector<Item>& items, const Key& key) {
    if (const auto found = index.find(key); found != index.end()) return found->second;
    const auto id = static_cast<typename Index::mapped_type>(items.size());
    index.emplace(items.emplace_back(key), id);
    return id;
}

}  // namespace

std::size_t BatchBuilder::Hash::operator()(std::string_view name) const {
    return std::hash<std::string_view>()(name);
}

std::size_t BatchBuilder::Hash::operator()(const Operation& operation) const {
    constexpr std::size_t prime = 0x100000001B3;
    std::size_t hash = operation.bytes;
    for (const std::uint32_t part :
         {static_cast<std::uint32_t>(operation.name), operation.grid[0], operation.grid[1], operation.grid[2],
          operation.block[0], operation.block[1], operation.block[2], operation.registersPerThread,
          operation.sharedBytes, operation.localBytesPerThread, operation.context, operation.greenContext}) {
        hash = hash * prime + part;
    }
    return hash;
}

NameId BatchBuilder::intern(std::string_view name) {
    return idOf(names_, batch_.names, name);
}

void BatchBuilder::add(const Operation& operation, const Lane& lane, std::int64_t startNs, std::int64_t endNs,
                       std::uint32_t correlation) {
    if (startNs <= 0 || endNs < startNs) {
        ++batch_.losses.unfinished;
        return;
    }
    batch_.events.push_back({startNs, endNs, idOf(operations_, batch_.operations, operation),
                             idOf(lanes_, batch_.lanes, lane), correlation});
}

Batch BatchBuilder::take() {
    return std::exchange(*this, {}).batch_;
}

}  // namespace warpglass
