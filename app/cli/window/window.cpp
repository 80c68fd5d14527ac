#include "app/cli/window/application.h"
#include "app/cli/window/window_commands.h"
#include "app/lessons/lesson_file.h"
#include "app/models/common/settings.h"
#include "app/recording/storage_paths.h"
#include "app/views/window/appearance_menu.h"
#include "app/views/window/main_window.h"
#include "support/user_error.h"

namespace warpglass::cli {

ExitStatus openWindow(const WindowArguments& arguments, const Catalogue& catalogue) {
    std::vector<std::filesystem::path> files;
    for (const std::string& name : arguments.files) {
        files.push_back(name.starts_with(lessonPrefix) ? lessons::resolveLesson(name.substr(lessonPrefix.size()))
                                                       : resolveRecording(name));
        if (!std::filesystem::exists(name) && catalogue.find(name) != nullptr)
            files.back() = resolveRecording("demo:" + name);
        if (!std::filesystem::exists(files.back()))
            throw UserError("There is no command or file '{}'. See --help", name);
    }
    // Qt would abort.
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        throw UserError("There is no display for the window. The other commands need none: see --help");
    }

    const Application application;
    const bool desktopIsDark = QApplication::palette().window().color().lightness() < 128;
    views::applyTheme(models::settings::darkTheme.get(desktopIsDark) ? views::Theme::dark() : views::Theme::light(),
                      views::savedTextPixels());
    models::Session session(catalogue);
    views::MainWindow window(session);
    window.resume(files);
    window.show();
    QApplication::exec();
    return ExitStatus::Success;
}

}  // namespace warpglass::cli
