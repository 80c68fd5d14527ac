#include <QSettings>

#include "app/cli/application.h"
#include "app/cli/window_commands.h"
#include "app/lessons/lesson_file.h"
#include "app/recording/library.h"
#include "app/views/main_window.h"
#include "support/user_error.h"

namespace warpglass {

ExitStatus openWindow(const WindowArguments& arguments) {
    std::vector<std::filesystem::path> files;
    for (const std::string& name : arguments.files) {
        constexpr std::string_view lesson = "lesson:";
        files.push_back(name.starts_with(lesson) ? resolveLesson(name.substr(lesson.size())) : resolveRecording(name));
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
    applyTheme(QSettings().value("window/dark", desktopIsDark).toBool() ? Theme::dark() : Theme::light());
    Session session;
    MainWindow window(session);
    window.resume(files);
    window.show();
    QApplication::exec();
    return ExitStatus::Success;
}

}  // namespace warpglass
