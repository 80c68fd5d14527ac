#include "app/views/cuda_colours.h"

#include <QFontDatabase>
#include <QRegularExpression>

#include "app/views/theme.h"

namespace warpglass {

QList<QTextLayout::FormatRange> cudaColours(const QString& line) {
    // One pattern, so that a keyword inside a comment or a string is not found.
    static const QRegularExpression tokens(
        R"((?<comment>//.*|/\*.*?\*/)|(?<string>"(?:\\.|[^"\\])*")|(?<directive>^\s*#\s*\w+))"
        R"(|(?<cuda><<<|>>>|\b(?:__\w+|threadIdx|blockIdx|blockDim|gridDim|atomic[A-Z]\w*|cuda[A-Z]\w*|cublas[A-Z]\w*|MPI_\w+|pthread_\w+)\b))"
        R"(|(?<keyword>\b(?:alignas|auto|bool|break|case|char|class|const|constexpr|continue|do|double|else|enum|explicit|extern|false|)"
        R"(final|float[24]?|for|if|inline|int|long|namespace|nullptr|override|private|protected|public|\w+_cast|return|sizeof|static|)"
        R"(static_assert|struct|switch|template|this|throw|true|typename|unsigned|using|virtual|void|volatile|while)\b))"
        R"(|(?<number>\b\d[\w.']*))");
    const Theme& theme = Theme::current();
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"comment", theme.good},       {"string", theme.doubtful}, {"directive", theme.muted},
        {"cuda", theme.textColour(4)}, {"keyword", theme.accent},  {"number", theme.textColour(1)}};
    QList<QTextLayout::FormatRange> ranges;
    for (const QRegularExpressionMatch& token : tokens.globalMatch(line)) {
        for (const auto& [kind, colour] : colours) {
            if (token.capturedLength(kind) == 0) continue;
            ranges.push_back({static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()), {}});
            ranges.back().format.setForeground(colour);
        }
    }
    return ranges;
}

QFont codeFont(int pixels) {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setFamilies({"DejaVu Sans Mono", font.family()});
    font.setPixelSize(pixels);
    return font;
}

}  // namespace warpglass
