#include "tests/app/cli/workbench/own_code.h"

namespace warpglass::testing {

const std::string OwnCode::spec = R"(arguments = [
  { name = "in", type = "float", count = "rows * columns" },
  { name = "out", type = "float", count = "rows * columns", role = "out" },
  { name = "rows", type = "int" },
  { name = "columns", type = "int" },
]
[parameters]
rows = "64"
columns = "128"
)";

OwnCode::OwnCode() {
    std::filesystem::create_directory(folder / "doubling");
    write("experiment.toml", spec);
    writeVariant("reference.cpp", rightBody);
}

void OwnCode::write(const std::string& name, const std::string& text) const {
    folder.write("doubling/" + name, text);
}

void OwnCode::writeVariant(const std::string& name, const std::string& body, const std::string& before) const {
    write(name, before + "\nextern \"C\" void run" + arguments + " {\n" + body + "\n}\n");
}

Recording OwnCode::run(const std::string& line, const Words& environment) {
    std::filesystem::remove(folder / "r.wglass");
    exit = call("run doubling --samples 3 -o r.wglass " + line, environment);
    if (!std::filesystem::exists(folder / "r.wglass")) throw std::runtime_error(exit.errors);
    return readRecording(folder / "r.wglass").recording;
}

const RecordedPoint& OwnCode::pointOf(const Recording& recording, const std::string& variant) {
    for (const auto& point : recording.points()) {
        if (point->point.variant == variant) return *point;
    }
    throw std::runtime_error("There is no point of " + variant);
}

}  // namespace warpglass::testing
