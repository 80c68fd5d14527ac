#pragma once

#include <map>
#include <string>

#include <QPlainTextEdit>
#include <QSyntaxHighlighter>
#include <QWidget>

#include "app/recording/recording.h"
#include "app/views/widgets.h"

namespace warpglass {

/// A variant's source, highlighted: the very text that its recording was measured with.
class SourceView final : public QWidget {
public:
    SourceView();

    /// Null shows nothing.
    void setPoint(const RecordedPoint* point);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showFile();

    std::shared_ptr<const RunHeader> header_;
    const Variant* variant_ = nullptr;  ///< in header_
    QLabel* method_;
    QTabBar* files_;
    QPlainTextEdit* text_ = new QPlainTextEdit;
    QSyntaxHighlighter* highlighter_;
};

}  // namespace warpglass
