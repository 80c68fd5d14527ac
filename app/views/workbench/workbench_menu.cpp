#include "app/views/workbench/workbench_menu.h"

#include <QFileDialog>

#include "app/models/common/settings.h"
#include "app/qt_strings.h"
#include "app/views/common/widgets.h"
#include "app/views/help/manual_window.h"
#include "app/views/workbench/grade_dialog.h"

namespace warpglass::views {
namespace {

void askForNewFolder(QWidget& window, const QString& title, const QString& suggested,
                     const std::function<void(const std::filesystem::path&)>& create) {
    QFileDialog dialog(&window, title, QDir(models::settings::openFolder.get(QDir::homePath())).filePath(suggested));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite);  // nothing is ever overwritten
    dialog.setLabelText(QFileDialog::Accept, "Create");
    if (dialog.exec() == QDialog::Accepted) create(stdPath(dialog.selectedFiles().front()));
}

void askForNewExperiment(QWidget& window, models::WorkbenchController& workbench, const std::string& from) {
    askForNewFolder(window, "Name the New Experiment's Folder", from.empty() ? "my-experiment" : "my-" + qt(from),
                    [&](const std::filesystem::path& folder) { workbench.newExperiment(folder, from); });
}

void askForNewAssignment(QWidget& window, models::WorkbenchController& workbench, const std::string& from) {
    askForNewFolder(window, "Name the Assignment's Folder", qt(from) + "-assignment",
                    [&](const std::filesystem::path& folder) { workbench.newAssignment(folder, from); });
}

void fillCopies(QMenu& copies, models::Session& session) {
    copies.clear();
    const Descriptor& descriptor = session.form.experiment().descriptor;
    for (const Variant& variant : descriptor.variants) {
        if (session.workbench.editingOf(descriptor, variant) != models::WorkbenchController::Editing::Copy) continue;
        addCommand(copies, "copy-" + qt(variant.name), withoutMnemonic(qt(variant.label)), {},
                   [&session, name = variant.name] {
                       const Descriptor now = session.form.experiment().descriptor;
                       session.workbench.edit(now, now.variant(name));
                   });
    }
    copies.setEnabled(!copies.isEmpty() && session.navigator.shown().isExperiment());
}

}  // namespace

QMenu* makeWorkbenchMenu(QWidget& window, models::Session& session, EditorCard& editor) {
    auto* const menu = new QMenu("&Workbench", &window);
    menu->setObjectName("workbenchMenu");
    models::WorkbenchController& workbench = session.workbench;
    QMenu* const copies = menu->addMenu("&Edit a Copy Of");
    addCommand(*menu, "newExperiment", "&New Experiment…", {}, [&] { askForNewExperiment(window, workbench, {}); });
    QAction* const newFrom = addCommand(*menu, "newFromThis", "New Experiment &from This One…", {}, [&] {
        askForNewExperiment(window, workbench, session.form.request().experiment);
    });
    addCommand(*menu, "openFolder", "&Open an Experiment's Folder…", {}, [&] {
        const QString folder = QFileDialog::getExistingDirectory(&window, "Open an Experiment's Folder",
                                                                 models::settings::openFolder.get());
        if (!folder.isEmpty()) workbench.open(stdPath(folder));
    });
    QAction* const add = addCommand(*menu, "addVariant", "&Add a Variant's File…", {}, [&] {
        const QString file = QFileDialog::getOpenFileName(&window, "Add a Variant", models::settings::openFolder.get(),
                                                          "Variants (*.cu *.cpp)");
        if (!file.isEmpty()) workbench.open(stdPath(file));
    });
    menu->addSeparator();
    menu->addActions({editor.run, editor.check});
    QAction* const watch = menu->addAction("Run a File When Another Editor &Saves It");
    watch->setObjectName("runWhenSaved");
    watch->setCheckable(true);
    watch->setChecked(models::settings::runWhenSaved.get());
    QObject::connect(watch, &QAction::toggled, menu, [](bool on) { models::settings::runWhenSaved.set(on); });
    QAction* const sanitize = addCommand(*menu, "sanitizeRuns", "Saniti&ze Each Run", {}, [&] {
        Request request = session.form.request();
        request.options.sanitize = !request.options.sanitize;
        session.form.replace(session.form.experiment(), request);
    });
    sanitize->setCheckable(true);
    menu->addSeparator();
    QAction* const toggle = addCommand(*menu, "toggleEditor", {}, QKeySequence("F4"), [&] { workbench.toggle(); });
    QAction* const duplicate =
        addCommand(*menu, "duplicateVariant", "&Duplicate This Variant", {}, [&] { workbench.duplicate(); });
    QAction* const forget = addCommand(*menu, "forgetCode", "&Take It off the List", {}, [&] { workbench.forget(); });
    menu->addSeparator();
    QAction* const assign = addCommand(*menu, "newAssignment", "New Assign&ment from This Experiment…", {}, [&] {
        askForNewAssignment(window, workbench, std::string(session.form.request().experiment));
    });
    QAction* const grade =
        addCommand(*menu, "gradeSubmissions", "&Grade Submissions…", {}, [&] { GradeDialog(session, window).exec(); });
    menu->addSeparator();
    addCommand(*menu, "workbenchHelp", "&How to Write an Experiment", {},
               [&] { new ManualWindow("adding-an-experiment.md", window); });

    const auto refresh = [=, &session, &workbench] {
        const std::string& name = session.form.request().experiment;
        const bool isFolder = !session.own.problemLocation(name).folder.empty();
        const bool hasProblem = session.navigator.shown().isExperiment() && session.own.hasKernel(name);
        fillCopies(*copies, session);
        newFrom->setEnabled(hasProblem);
        add->setEnabled(hasProblem);
        assign->setEnabled(hasProblem);
        grade->setEnabled(!session.runs.running());
        sanitize->setChecked(session.form.request().options.sanitize);
        toggle->setText(workbench.isOpen() ? "Close the Ed&itor" : "Open the Ed&itor");
        toggle->setEnabled(workbench.canToggle());
        duplicate->setEnabled(workbench.isOpen());
        forget->setText(isFolder ? "&Take This Experiment off the List" : "&Take This Variant off the List");
        forget->setEnabled(isFolder || workbench.isOpen());
    };
    QObject::connect(menu, &QMenu::aboutToShow, menu, refresh);
    QObject::connect(&session.form, &models::RequestModel::replaced, menu,
                     [toggle, &workbench] { toggle->setEnabled(workbench.canToggle()); });
    refresh();
    return menu;
}

}  // namespace warpglass::views
