#include "app/recording/masking.h"

#include <map>
#include <string>
#include <utility>

#include "support/secrets.h"

namespace warpglass {
namespace {

bool mask(std::string& text) {
    const std::string before = std::exchange(text, withSecretsMasked(text));
    return text != before;
}

/// The names that change, by their place. A program names its ranges and marks as it runs, and all else when it is
/// compiled.
std::map<std::size_t, std::string> maskedNames(const Batch& batch) {
    std::map<std::size_t, std::string> changed;
    for (const Operation& operation : batch.operations) {
        if (operation.kind != EventKind::Range && operation.kind != EventKind::Mark) continue;
        const std::string_view name = batch[operation.name];
        const std::string_view domain = name.substr(0, operation.domainLength == 0 ? 0 : operation.domainLength + 1);
        const std::string text = withSecretsMasked(name.substr(domain.size()));
        if (text != name.substr(domain.size()))
            changed[static_cast<std::size_t>(operation.name)] = std::string(domain) + text;
    }
    return changed;
}

bool mask(Batch& batch) {
    const std::map<std::size_t, std::string> changed = maskedNames(batch);
    for (const auto& [place, name] : changed) batch.names[place] = name;
    return !changed.empty();
}

}  // namespace

bool maskSecrets(Message& message) {
    if (auto* header = std::get_if<ProgramHeader>(&message)) return mask(header->command);
    if (auto* batch = std::get_if<Batch>(&message)) return mask(*batch);
    if (auto* notice = std::get_if<Notice>(&message)) return mask(notice->text);
    if (auto* result = std::get_if<PointResult>(&message)) {
        const bool inOutput = mask(result->output);
        return mask(result->reason) || inOutput;
    }
    if (auto* round = std::get_if<PointRound>(&message)) return mask(round->failure);
    auto* const ending = std::get_if<RunEnd>(&message);
    if (ending == nullptr) return false;
    mask(ending->launcherSaid);
    return mask(ending->reason);
}

void maskSecrets(ProgramHeader& header, Trace& trace, std::vector<Table>& tables) {
    mask(header.command);
    for (StoredBatch& batch : trace.batches) {
        if (batch.isPacked() && !batch.summary().has(EventKind::Range) && !batch.summary().has(EventKind::Mark))
            continue;
        if (!maskedNames(*batch.load()).empty())
            batch = batch.changed([](Batch& each) { mask(each); }, batch.summary());
    }
    for (Table& table : tables) {
        const std::optional<std::size_t> column = table.columnIndex("Range");
        if (!column) continue;
        for (Row& row : table.rows) {
            if (auto* name = std::get_if<std::string>(&row[*column])) mask(*name);
        }
    }
}

}  // namespace warpglass
