#include "app/views/form_fields.h"

#include <QLineEdit>

namespace warpglass {

ValuesField::ValuesField() {
    setEditable(true);
    setInsertPolicy(NoInsert);
    setCompleter(nullptr);
}

void ValuesField::showText(const QString& text) {
    setCurrentIndex(findText(text));
    setEditText(text);
    lineEdit()->setCursorPosition(0);
}

}  // namespace warpglass
