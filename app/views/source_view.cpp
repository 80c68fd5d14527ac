#include "app/views/source_view.h"

#include <utility>

#include <QEvent>

#include "app/models/qt_text.h"
#include "app/views/cuda_colours.h"

namespace warpglass {
namespace {

class CudaHighlighter final : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        for (const auto& [start, length, format] : cudaColours(line)) setFormat(start, length, format);
    }
};

}  // namespace

SourceView::SourceView()
    : method_(new ElidedLabel("muted")),
      files_(makeTabs("Files", "small")),
      highlighter_(new CudaHighlighter(text_->document())) {
    text_->setFont(codeFont(13));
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
