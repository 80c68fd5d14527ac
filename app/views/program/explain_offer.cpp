#include "app/views/program/explain_offer.h"

#include <QMessageBox>
#include <QPushButton>

#include "app/qt_strings.h"
#include "profiling/symbols/symbol.h"
#include "support/shell.h"

namespace warpglass::views {

bool offerToExplain(QWidget& parent, models::ProgramRun& program, const models::ShownRun& shown,
                    const std::string& kernel) {
    QMessageBox box(QMessageBox::NoIcon, "Explain a Kernel", {}, QMessageBox::NoButton, &parent);
    box.setObjectName("explainOffer");
    box.setTextFormat(Qt::PlainText);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    const QString name = qt(symbols::briefSymbol(kernel));
    const QPushButton* run = nullptr;
    if (program.running()) {
        box.setText(QString("To explain %1, the program must run again. Stop it first, or let it end.").arg(name));
    } else if (!models::ProgramRun::isOwn(shown.path, *shown.recording)) {
        // Other tools spell a template's arguments in their own way.
        const std::vector<std::string> words{"warpglass", "profile", "--counters", "--kernel",
                                             models::patternOf(symbols::bareSymbol(kernel))};
        box.setText(QString("This file has no counters of %1. To get them, run its program with:\n\n%2 -- COMMAND")
                        .arg(name, qt(quotedForShell(words))));
    } else {
        box.setText(
            QString("Run the program again to explain %1?\n\n%2\n\nUp to %3 of that kernel's launches are replayed "
                    "to read the hardware's counters. This trace stays under Runs.")
                .arg(name, program.form().command, QString::number(CaptureOptions().count)));
        run = box.addButton("Run Again", QMessageBox::AcceptRole);
    }
    box.addButton(run != nullptr ? QMessageBox::Cancel : QMessageBox::Close);
    box.exec();
    if (run == nullptr || box.clickedButton() != run) return false;
    program.explain(kernel);
    return program.running();
}

}  // namespace warpglass::views
