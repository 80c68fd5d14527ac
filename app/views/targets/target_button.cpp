#include "app/views/targets/target_button.h"

#include <QHBoxLayout>
#include <QMenu>

#include "app/client/saved_targets.h"
#include "app/qt_strings.h"
#include "app/views/common/widgets.h"
#include "app/views/targets/target_dialog.h"
#include "profiling/table/units.h"
#include "support/secrets.h"
#include "support/user_error.h"

namespace warpglass::views {

TargetButton::TargetButton(models::RunController& runs, const models::Navigator& navigator, models::RequestModel& form,
                           models::Notifier& notifier)
    : runs_(runs),
      targets_(runs.targets()),
      navigator_(navigator),
      form_(form),
      notifier_(notifier),
      button_(makeMenuButton({})) {
    button_->setObjectName("target");
    button_->setMaximumWidth(300);
    spaced(new QHBoxLayout(this), {}, 0)->addWidget(button_);
    connect(button_->menu(), &QMenu::aboutToShow, this, &TargetButton::fillTargets);
    connect(&runs, &models::RunController::stateChanged, this, &TargetButton::refresh);
    refresh();
}

void TargetButton::refresh() {
    const std::optional<Machine>& machine = targets_.machine();
    const QString hardware =
        machine ? hardwareOf(*machine)
        : targets_.connection().connecting() || runs_.running() || targets_.target().isThisMachine() ? ""
                                                                                                     : "not connected";
    constexpr int widestNamePixels = 130;
    const QString name = fontMetrics().elidedText(qt(targets_.target().label()), Qt::ElideRight, widestNamePixels);
    setMenuButtonText(*button_, hardware.isEmpty() ? name : name + " · " + hardware);
    const QString details =
        qt(withSecretsMasked(targets_.target().launcher) + "\n" + (machine ? machine->gpuProblem : ""));
    button_->setToolTip(plainTooltip(details.trimmed()));
    button_->setEnabled(!runs_.running());
}

QString TargetButton::hardwareOf(const Machine& machine) const {
    const std::vector<GpuModel>& gpus = machine.gpus;
    const auto device = static_cast<std::size_t>(form_.request().options.device);
    if (gpus.empty()) return "no GPU";
    if (!navigator_.shown().isExperiment() && gpus.size() > 1) return QString("%1 GPUs").arg(gpus.size());
    if (device >= gpus.size()) return QString("no GPU %1").arg(device);
    return (gpus.size() > 1 ? QString("GPU %1: ").arg(device) : "") + qt(analysis::shortDeviceName(gpus[device].name));
}

void TargetButton::fillTargets() {
    QMenu& menu = *button_->menu();
    menu.clear();
    std::vector<client::Target> targets(1);
    try {
        std::ranges::copy(client::savedTargets(), std::back_inserter(targets));
    } catch (const UserError& error) {
        notifier_.postError(qt(error.what()) + '.');
    }
    for (const client::Target& target : targets) {
        addChoice(menu, qt(target.label()), target.name == targets_.target().name, [this, target] {
            notifier_.clear();
            targets_.connectTo(target);
        });
    }
    menu.addAction(targets.size() > 1 ? "Edit Targets…" : "Add Another Machine…", this, [this] {
        auto* const dialog = new TargetDialog(targets_, window());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    });
    // A profiled program picks its own.
    if (targets_.hasGpu() && navigator_.shown().isExperiment()) addGpus(menu);
}

void TargetButton::addGpus(QMenu& menu) {
    menu.addSeparator();
    const std::vector<GpuModel>& gpus = targets_.machine()->gpus;
    for (int device = 0; device < std::ssize(gpus); ++device) {
        const GpuModel& gpu = gpus[device];
        addChoice(menu, QString("GPU %1: ").arg(device) + qt(gpu.name + ", " + readableAmount(gpu.memoryBytes, "B")),
                  device == form_.request().options.device, [this, device] { form_.setDevice(device); });
    }
}

}  // namespace warpglass::views
