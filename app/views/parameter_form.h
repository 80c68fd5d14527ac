#pragma once

#include <map>
#include <string>

#include <QGridLayout>
#include <QWidget>

#include "app/models/session.h"
#include "app/views/form_fields.h"
#include "app/views/widgets.h"

namespace warpglass {

/// The preset and a field for each parameter, made from the descriptor. A bad value is flagged as it is typed.
class ParameterForm final : public QWidget {
public:
    explicit ParameterForm(Session& session);

private:
    struct Field {
        QLabel* label;
        ValuesField* input;
        QLabel* problem;
    };

    void rebuild();
    void offerValues();
    void flagProblems();

    Session& session_;
    QGridLayout* grid_;
    const Experiment* builtFor_ = nullptr;
    QComboBox* preset_ = nullptr;
    std::map<std::string, Field> fields_;
};

}  // namespace warpglass
