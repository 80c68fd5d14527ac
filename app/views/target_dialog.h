#pragma once

#include <optional>

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>

#include "app/models/session.h"

namespace warpglass {

class TargetCheck;

/// Adds, edits, removes and checks saved targets. What is typed is saved as soon as the user turns to anything else.
class TargetDialog final : public QDialog {
public:
    TargetDialog(Session& session, QWidget* parent);

    /// Stays open once, to say why what is typed cannot be saved.
    void done(int result) override;

private:
    QLayout* makeForm();
    void showTarget(const Target& target);
    void fillList();
    Target typed() const;
    bool save();
    std::optional<Target> savedOrRefused();
    void turnTo(const std::string& name);
    void remove();

    Session& session_;
    Target shown_;  ///< as it is saved; empty for a new one
    std::optional<Target> refused_;
    QListWidget* list_ = new QListWidget;
    QPushButton* remove_ = nullptr;
    QLineEdit* name_ = new QLineEdit;
    QLineEdit* launcher_ = new QLineEdit;
    QLineEdit* worker_ = new QLineEdit;
    QLineEdit* setup_ = new QLineEdit;
    TargetCheck* check_;
};

}  // namespace warpglass
