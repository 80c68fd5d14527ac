#include <limits>
#include <utility>

#include <nlohmann/json.hpp>

#include "app/recording/message_keys.h"
#include "app/recording/messages.h"
#include "profiling/wire/activity_coding.h"
#include "support/user_error.h"

using Json = nlohmann::json;

/// JSON has no NaN or infinity. They are written as null.
template <>
struct nlohmann::adl_serializer<double> {
    static void to_json(Json& json, double value) { nlohmann::to_json(json, value); }
    static void from_json(const Json& json, double& value) {
        value = std::numeric_limits<double>::quiet_NaN();
        if (!json.is_null()) nlohmann::from_json(json, value);
    }
};

/// The library would cast 1e60 to an int, which is undefined.
template <class T>
    requires(std::is_integral_v<T> && !std::is_same_v<T, bool>)
struct nlohmann::adl_serializer<T> {
    static void to_json(Json& json, T value) { nlohmann::to_json(json, value); }
    static void from_json(const Json& json, T& value) {
        const bool fits =
            json.is_number_unsigned()
                ? std::in_range<T>(json.get_ref<const Json::number_unsigned_t&>())
                : json.is_number_integer() && std::in_range<T>(json.get_ref<const Json::number_integer_t&>());
        if (!fits) throw warpglass::UserError("has a description that makes no sense: a whole number is out of range");
        nlohmann::from_json(json, value);
    }
};

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(Json& json, const std::optional<T>& value) { json = value ? Json(*value) : Json(); }
    static void from_json(const Json& json, std::optional<T>& value) {
        value = json.is_null() ? std::nullopt : std::optional(json.get<T>());
    }
};

template <warpglass::HasJsonKeys T>
struct nlohmann::adl_serializer<T> {
    static void to_json(Json& json, const T& value) {
        std::apply([&](const auto&... key) { ((json[key.name] = value.*key.member), ...); }, warpglass::jsonKeys<T>);
    }
    static void from_json(const Json& json, T& value) {
        const auto& object = json.get_ref<const Json::object_t&>();
        const auto read = [&](const auto& key) {
            if (const auto found = object.find(key.name); found != object.end())
                found->second.get_to(value.*key.member);
        };
        std::apply([&](const auto&... key) { (read(key), ...); }, warpglass::jsonKeys<T>);
    }
};

template <>
struct nlohmann::adl_serializer<warpglass::Value> {
    static void to_json(Json& json, const warpglass::Value& value) {
        std::visit([&](const auto& held) { json = held; }, value);
    }
    static void from_json(const Json& json, warpglass::Value& value) {
        using warpglass::Value;
        value = json.is_number_integer() ? Value(json.get<std::int64_t>())
                : json.is_number()       ? Value(json.get<double>())
                                         : Value(json.get<std::string>());
    }
};

namespace warpglass {

// An unknown word of an enumeration reads as the first one listed.
#define WORDS NLOHMANN_JSON_SERIALIZE_ENUM

// NOLINTBEGIN(modernize-*,readability-identifier-naming): the library's macros
WORDS(ValueType, {{ValueType::Word, "word"}, {ValueType::Integer, "integer"}, {ValueType::Real, "real"}})
WORDS(Processor, {{Processor::Gpu, "gpu"}, {Processor::Cpu, "cpu"}, {Processor::Either, "either"}})
WORDS(Clock, {{Clock::Host, "host"}, {Clock::Events, "events"}})
WORDS(QuestionKind, {{QuestionKind::WhichVariant, "which-variant"}, {QuestionKind::WhichValue, "which-value"}})
WORDS(Cache, {{Cache::Cold, "cold"}, {Cache::Warm, "warm"}})
WORDS(Status, {{Status::Failed, "failed"}, {Status::Ok, "ok"}, {Status::Wrong, "wrong"}, {Status::Skipped, "skipped"}})
WORDS(Outcome, {{Outcome::Failed, "failed"}, {Outcome::Finished, "finished"}, {Outcome::Stopped, "stopped"}})
WORDS(Task, {{Task::Measure, "measure"},
             {Task::Trace, "trace"},
             {Task::Count, "count"},
             {Task::Revisit, "revisit"},
             {Task::Sanitize, "sanitize"},
             {Task::SampleLines, "sample-lines"},
             {Task::CountLines, "count-lines"}})
WORDS(Arithmetic, {{Arithmetic::Fp32, "fp32"},
                   {Arithmetic::Fp64, "fp64"},
                   {Arithmetic::Tf32Tensor, "tf32-tensor"},
                   {Arithmetic::Fp64Tensor, "fp64-tensor"},
                   {Arithmetic::Fp16Tensor, "fp16-tensor"},
                   {Arithmetic::Bf16Tensor, "bf16-tensor"}})

// NOLINTEND(modernize-*,readability-identifier-naming)

namespace {

template <class Content>
std::string payloadOf(const Content& content) {
    if constexpr (std::is_same_v<Content, Batch>) {
        return wire::encodeBatch(content);
    } else if constexpr (std::is_empty_v<Content>) {
        return "{}";
    } else {
        return Json(content).dump(-1, ' ', false, Json::error_handler_t::replace);
    }
}

Json parse(const std::string& text) {
    constexpr int maxDepth = 32;
    return Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
        if (depth > maxDepth) throw UserError("has a description nested more than {} deep", int{maxDepth});
        return true;
    });
}

/// Format 1 has recordings of `transpose`, the shipped ones among them, that do not mark its plain copy as a bound.
void migrate(Descriptor& descriptor) {
    if (descriptor.name != "transpose") return;
    for (Variant& variant : descriptor.variants) variant.upperBound |= variant.name == "copy";
}

template <std::size_t index = 0>
std::optional<Message> decodeFrom(const wire::Frame& frame) {
    if constexpr (index == std::variant_size_v<Message>) {
        return std::nullopt;
    } else {
        using Content = std::variant_alternative_t<index, Message>;
        if (frame.type != index + 1) return decodeFrom<index + 1>(frame);
        if constexpr (std::is_same_v<Content, Batch>) {
            return wire::decodeBatch(frame.payload());
        } else if constexpr (std::is_empty_v<Content>) {
            return Content{};
        } else {
            return parse(frame.payload()).get<Content>();
        }
    }
}

}  // namespace

std::string encode(const Message& message) {
    return wire::encodeFrame(static_cast<std::uint16_t>(message.index() + 1),
                             std::visit([](const auto& content) { return payloadOf(content); }, message));
}

std::optional<Message> decode(const wire::Frame& frame) {
    try {
        std::optional<Message> message = decodeFrom(frame);
        if (auto* const header = message ? std::get_if<RunHeader>(&*message) : nullptr) migrate(header->descriptor);
        return message;
    } catch (const Json::exception& error) {
        throw UserError("has a description that makes no sense: {:.160}", error.what());
    }
}

std::string BuildReport::firstError() const {
    const auto error = std::ranges::find_if(diagnostics, &Diagnostic::isError);
    if (error == diagnostics.end()) return "";
    if (error->file.empty()) return error->text;
    return error->line > 0 ? fmt::format("{}:{}: {}", error->file, error->line, error->text)
                           : error->file + ": " + error->text;
}

std::string statusName(Status status) {
    return Json(status);
}

}  // namespace warpglass
