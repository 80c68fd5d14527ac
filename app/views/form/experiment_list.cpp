#include "app/views/form/experiment_list.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <QStandardItemModel>

#include "app/qt_strings.h"
#include "app/views/common/form_fields.h"
#include "app/views/common/theme.h"
#include "app/views/common/widgets.h"

namespace warpglass::views {
namespace {

QFont headingFont() {
    return interfaceFont(scaled(10), QFont::Bold);
}

}  // namespace

ExperimentList::ExperimentList(const models::OwnExperiments& own, models::Navigator& navigator,
                               const models::RequestModel& form)
    : own_(own), navigator_(navigator), form_(form), dropDown_(new FormField<QComboBox>) {
    dropDown_->setPlaceholderText("Choose one");
    list_->setObjectName("list");
    dropDown_->setObjectName("experiment");
    auto* const layout = spaced(new QVBoxLayout(this), {0, 0, 2, 0}, 0);
    for (QWidget* widget : std::initializer_list<QWidget*>{list_, dropDown_}) {
        widget->setAccessibleName("Experiments");
        layout->addWidget(widget);
    }
    setFolded(false);

    connect(list_, &QListWidget::currentRowChanged, this, &ExperimentList::choose);
    connect(dropDown_, &QComboBox::currentIndexChanged, this, &ExperimentList::choose);
    // While another tool's file is shown, the last row is current without being selected.
    for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(list_, chosen, this, [this](const QListWidgetItem* item) {
            if (navigator_.shown().kind == models::ShownRun::Kind::Import && list_->row(item) == programRow())
                choose(programRow());
        });
    }
    connect(&form, &models::RequestModel::replaced, this, &ExperimentList::refresh);
    connect(&navigator, &models::Navigator::shownChanged, this, &ExperimentList::refresh);
    connect(&own, &models::OwnExperiments::changed, this, &ExperimentList::fill);
    fill();
}

void ExperimentList::fill() {
    const QSignalBlocker quietList(list_);
    const QSignalBlocker quietDropDown(dropDown_);
    int row = 0;
    bool listsOwn = false;
    const auto put = [&](const QString& name, const QString& title, const QString& help) {
        if (row == list_->count()) {
            list_->addItem(title);
            dropDown_->addItem(title);
        }
        list_->item(row)->setText(title);
        list_->item(row)->setToolTip(plainTooltip(help));
        dropDown_->setItemText(row, title);
        dropDown_->setItemData(row, name);
        // A topic's heading has no help, and cannot be chosen.
        const Qt::ItemFlags flags = help.isEmpty() ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable;
        list_->item(row)->setFlags(flags);
        QStandardItem& choice = *dynamic_cast<QStandardItemModel&>(*dropDown_->model()).item(row++);
        choice.setFlags(flags);
        choice.setData(help.isEmpty() ? QVariant(headingFont()) : QVariant(), Qt::FontRole);
    };
    std::optional<std::string> topic;
    for (const Experiment& one : own_.catalogue().all()) {
        if (std::exchange(topic, one.topic) != one.topic && !one.topic.empty()) put({}, qt(one.topic).toUpper(), {});
        if (one.topic.empty() && !std::exchange(listsOwn, true)) put({}, "YOURS", {});
        put(qt(one.descriptor.name), qt(own_.titleOf(one)), qt(one.descriptor.question + ' '));
    }
    if (!listsOwn) put({}, "YOURS", {});
    put({}, "Your own program…", "Where does any program that uses CUDA spend its time?");
    while (list_->count() > row) {
        delete list_->takeItem(row);
        dropDown_->removeItem(row);
    }
    dropDown_->setMaxVisibleItems(dropDown_->count());
    refresh();
}

void ExperimentList::setFolded(bool folded) {
    list_->setVisible(!folded);
    dropDown_->setVisible(folded);
}

void ExperimentList::choose(int row) {
    if (row == programRow()) return navigator_.chooseProgram();
    if (row >= 0) navigator_.chooseExperiment(dropDown_->itemData(row).toString().toStdString());
}

void ExperimentList::refresh() {
    const QSignalBlocker quietList(list_);
    const QSignalBlocker quietDropDown(dropDown_);
    const models::ShownRun::Kind kind = navigator_.shown().kind;
    const int current = kind == models::ShownRun::Kind::Import ? -1
                        : kind == models::ShownRun::Kind::Program
                            ? programRow()
                            : dropDown_->findData(qt(form_.experiment().descriptor.name));
    dropDown_->setCurrentIndex(current);
    // A list with no current row would make its first one current when it gets the focus.
    list_->setCurrentRow(current < 0 ? programRow() : current);
    if (current < 0) list_->clearSelection();
    constexpr int maxRows = 10;
    const int rowHeight = scaled(23);
    for (int row = 0; row < list_->count(); ++row) {
        list_->item(row)->setFont(list_->item(row)->flags() == Qt::NoItemFlags
                                      ? headingFont()
                                      : interfaceFont(scaled(13), row == current ? QFont::DemiBold : QFont::Normal));
        list_->item(row)->setSizeHint({0, rowHeight});
    }
    list_->setFixedHeight(rowHeight * std::min(list_->count(), maxRows));
}

void ExperimentList::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) refresh();
}

}  // namespace warpglass::views
