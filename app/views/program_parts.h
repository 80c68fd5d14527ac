#pragma once

#include <QFrame>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTimer>

#include "app/models/session.h"
#include "app/views/widgets.h"

// What the window shows for "Your own program" in place of an experiment's form and its second chart.

namespace warpglass {

/// The command, its folder and its environment. Enter runs it.
class ProgramFields final : public QWidget {
public:
    explicit ProgramFields(ProgramSession& program);

private:
    QLineEdit* addField(const char* name, const QString& label, const QString& example);
    void refresh();

    ProgramSession& program_;
    QLineEdit* command_;
    QLineEdit* folder_;
    QLineEdit* environment_;
    QLabel* problem_ = makeWrappingLabel("problem");
};

/// The end of what the program printed.
class OutputCard final : public QFrame {
public:
    explicit OutputCard(Session& session);

private:
    void take(const QString& text);
    void append(QString text);

    QPlainTextEdit* text_ = new QPlainTextEdit;
    QString waiting_;
    QTimer appendSoon_;
    bool atLineStart_ = false;  ///< after a carriage return, so that the next text replaces the line
};

}  // namespace warpglass
