#include "app/views/common/form_fields.h"

#include <array>

#include <QEvent>
#include <QLineEdit>

#include "app/views/common/widgets.h"
#include "support/find_by_name.h"

namespace warpglass::views {

ValuesField::ValuesField() {
    setEditable(true);
    setInsertPolicy(NoInsert);
    setCompleter(nullptr);
    summary_ = makeLabel({});
    summary_->setObjectName("valuesSummary");
    summary_->setParent(lineEdit());
    summary_->setIndent(2);
    summary_->setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(lineEdit(), &QLineEdit::textChanged, this, &ValuesField::summarise);
}

bool ValuesField::event(QEvent* event) {
    // Any other event may be the one that deletes this field.
    if (!contains(std::array{QEvent::Resize, QEvent::Show, QEvent::FocusIn, QEvent::FocusOut}, event->type()))
        return FormField::event(event);
    const bool handled = FormField::event(event);
    if (summary_ != nullptr) summarise();
    return handled;
}

/// Leaves out whole values, as in "1k,3k,…,30M", since a number that is cut short reads as another.
void ValuesField::summarise() {
    const auto fits = [&](const QString& text) {
        return fontMetrics().horizontalAdvance(text) + 5 <= lineEdit()->width();
    };
    const QStringList values = currentText().split(',');
    QString text = "…";
    for (qsizetype kept = 1; kept < values.size(); ++kept) {
        const QString first = values.first(kept).join(',') + ",…";
        if (!fits(first)) break;
        const QString withLast = first + ',' + values.last();
        if (kept == 1 || fits(withLast)) text = fits(withLast) ? withLast : first;
    }
    summary_->setText(text);
    summary_->setGeometry(lineEdit()->rect());
    summary_->setVisible(!hasFocus() && values.size() > 1 && !fits(currentText()));
}

void ValuesField::showText(const QString& text) {
    setCurrentIndex(findText(text));
    setEditText(text);
    lineEdit()->setCursorPosition(0);
}

}  // namespace warpglass::views
