#include "app/views/run_bar.h"

#include <QInputDialog>
#include <QSettings>

#include "app/models/qt_text.h"

namespace warpglass {

RunBar::RunBar(Session& session, const Actions& actions)
    : session_(session), target_(makeMenuButton({})), doing_(new ElidedLabel("note")) {
    setObjectName("runBar");
    QLabel* const brand = makeLabel("Warpglass", "brand");
    brand->setFixedWidth(256);
    target_->setObjectName("target");
    target_->setMaximumWidth(300);
    progress_->setTextVisible(false);
    progress_->setFixedSize(110, 6);
    progress_->setAccessibleName("Progress");
    doing_->setObjectName("doing");
    doing_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton* const exporting = makeMenuButton("Export");
    exporting->setMenu(actions.exportMenu);

    auto* const layout = spaced(new QHBoxLayout(this), {16, 6, 12, 8}, 8);
    layout->addWidget(brand);
    layout->addWidget(makeButton(actions.run, "primary"));
    layout->addWidget(makeButton(actions.stop));
    layout->addWidget(makeLabel("on", "muted"));
    layout->addWidget(target_);
    for (QAction* action : {actions.addToRun, actions.replay, actions.pause, actions.nextPoint, actions.skip})
        layout->addWidget(makeButton(action));
    layout->addWidget(progress_);
    layout->addWidget(doing_, 1);
    layout->addWidget(makeButton(actions.open));
    layout->addWidget(exporting);

    connect(target_->menu(), &QMenu::aboutToShow, this, &RunBar::fillTargets);
    connect(&session, &Session::stateChanged, this, &RunBar::refresh);
    connect(&session.draft(), &Draft::changed, this, &RunBar::refresh);
    connect(&session, &Session::progressed, this, [this](int done, int total, const QString& doing) {
        progress_->setRange(0, total);
        progress_->setValue(done);
        doing_->setText(total > 0 ? QString("%1 of %2 · %3").arg(done).arg(total).arg(doing) : doing);
    });
    refresh();
}

void RunBar::refresh() {
    const bool moving = session_.running() || session_.replay().active();
    progress_->setVisible(moving);
    if (!moving) doing_->clear();

    QString name = qt(session_.target().label());
    if (const auto& machine = session_.machine()) {
        const auto device = static_cast<std::size_t>(session_.draft().request().options.device);
        name += " · " + (machine->gpus.empty()           ? "no GPU"
                         : device < machine->gpus.size() ? qt(shortDeviceName(machine->gpus[device].name))
                                                         : QString("no GPU %1").arg(device));
        target_->setToolTip(plainTooltip(qt(machine->gpuProblem)));
    }
    setMenuButtonText(*target_, name);
    target_->setEnabled(!session_.running());
}

void RunBar::fillTargets() {
    QMenu& menu = *target_->menu();
    menu.clear();
    addChoice(menu, "This machine", session_.target().isThisMachine(), [this] { session_.connectTo({}); });
    addChoice(menu, "Another, through a launcher…", !session_.target().isThisMachine(), [this] { askForLauncher(); });
    if (!session_.hasGpu()) return;
    menu.addSeparator();
    const std::vector<GpuModel>& gpus = session_.machine()->gpus;
    for (int device = 0; device < std::ssize(gpus); ++device) {
        addChoice(menu, QString("GPU %1: ").arg(device) + qt(gpus[device].name),
                  device == session_.draft().request().options.device, [this, device] {
                      Options options = session_.draft().request().options;
                      options.device = device;
                      session_.draft().setOptions(options);
                  });
    }
}

void RunBar::askForLauncher() {
    const QString launcher =
        QInputDialog::getText(this, "Run Elsewhere",
                              "A command that starts warpglass-worker on the other machine, as in: ssh lab",
                              QLineEdit::Normal, QSettings().value("run/launcher").toString())
            .trimmed();
    if (launcher.isEmpty()) return;
    QSettings().setValue("run/launcher", launcher);
    session_.connectTo({.launcher = launcher.toStdString()});
}

}  // namespace warpglass
