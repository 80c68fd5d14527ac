#include "app/views/source_view.h"

#include <QEvent>
#include <QFontDatabase>
#include <QRegularExpression>

#include "app/models/qt_text.h"
#include "app/views/theme.h"

namespace warpglass {
namespace {

class CudaHighlighter final : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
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
        for (const QRegularExpressionMatch& token : tokens.globalMatch(line)) {
            for (const auto& [kind, colour] : colours) {
                if (token.capturedLength(kind) > 0)
                    setFormat(static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()),
                              colour);
            }
        }
    }
};

}  // namespace

SourceView::SourceView()
    : method_(new ElidedLabel("muted")),
      files_(makeTabs("Files", "small")),
      highlighter_(new CudaHighlighter(text_->document())) {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setFamilies({"DejaVu Sans Mono", font.family()});
    font.setPixelSize(13);
    text_->setFont(font);
    text_->setObjectName("source");
    text_->setAccessibleName("Source");
    text_->setReadOnly(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->setPlaceholderText("Select a point to read its variant's source.");
    connect(files_, &QTabBar::currentChanged, this, &SourceView::showFile);

    auto* const heading = new QHBoxLayout;
    heading->addWidget(method_, 1);
    heading->addWidget(files_);
    auto* const layout = spaced(new QVBoxLayout(this), {0, 4, 0, 0}, 4);
    layout->addLayout(heading);
    layout->addWidget(text_, 1);
}

void SourceView::setPoint(const RecordedPoint* point) {
    const Variant* const variant = point != nullptr ? &point->variant() : nullptr;
    if (std::exchange(variant_, variant) == variant) return;
    header_ = point != nullptr ? point->header : nullptr;
    QStringList names;
    if (variant != nullptr) {
        for (const std::string& path : variant->sources) names << qt(path).section('/', -1);
    }
    method_->setText(variant != nullptr ? qt(variant->method) : "");
    setTabs(*files_, names, 0);
    showFile();
}

void SourceView::showFile() {
    if (files_->count() == 0) return text_->clear();
    const auto& files = header_->descriptor.files;
    const auto file = files.find(variant_->sources[files_->currentIndex()]);
    text_->setPlainText(file != files.end() ? qt(file->second) : "");
}

void SourceView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) highlighter_->rehighlight();
}

}  // namespace warpglass
