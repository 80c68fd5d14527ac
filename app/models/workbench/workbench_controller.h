#pragma once

#include <optional>

#include <QObject>

#include "app/analysis/explain/code_feedback.h"
#include "app/models/session/run_controller.h"
#include "app/models/workbench/edited_file.h"

namespace warpglass::models {

/// The loop of editing a file, running it, and seeing what came of it. A mistake goes to the notifier.
class WorkbenchController final : public QObject {
    Q_OBJECT

public:
    WorkbenchController(OwnExperiments& own, const Consent& consent, RequestModel& form, Navigator& navigator,
                        ResultsModel& results, RunController& runs, Notifier& notifier);

    EditedFile& file() { return file_; }
    bool isOpen() const { return !file_.path().empty(); }

    /// Returns the files that the editor can switch to, by their names.
    std::map<std::string, std::filesystem::path> siblings() const;
    const analysis::CodeFeedback& feedback() const { return feedback_; }

    /// Opens an experiment's folder, or one of its files. Any other file becomes a variant of the form's experiment.
    void open(const std::filesystem::path& path);

    /// Opens the file that the editor had when the window was closed, once its experiment is shown.
    void resume();

    /// Opens a file of the form's experiment, or closes the editor.
    void toggle();
    bool canToggle() const { return isOpen() || !own_.filesOf(form_.request().experiment).empty(); }

    /// Writes a new folder, and opens it. With no experiment to start from, it gets the starter.
    void newExperiment(const std::filesystem::path& folder, const std::string& from);

    /// Writes the folder that students get, with the problem and an empty solution, and opens it.
    void newAssignment(const std::filesystem::path& folder, const std::string& from);

    /// What editing a variant of a run means: nothing, opening the user's own file, or making a copy first.
    enum class Editing : std::uint8_t { None, Own, Copy };
    Editing editingOf(const Descriptor& descriptor, const Variant& variant) const;
    void edit(const Descriptor& descriptor, const Variant& variant);

    /// Copies the edited file to a further variant, and opens that.
    void duplicate();

    /// Takes the edited variant or, for a folder, the whole experiment off the lists. The files stay.
    void forget();

    /// Compiles, checks and measures the edited variant alone. For another file, it runs the ticked variants.
    void run() { start(false); }
    void check() { start(true); }
    bool canRun() const { return isOpen() && !runs_.running(); }

signals:
    void feedbackChanged();
    void filesChanged();

private:
    void guarded(const std::function<void()>& work);
    Sources filesToStartFrom(const std::string& experiment) const;
    void show(const std::string& experiment, const std::filesystem::path& file);
    void copyToVariant(const std::string& experiment, const std::string& name, const std::string& text,
                       const Sources& headers);
    const Variant* editedVariant() const;
    std::filesystem::path firstFileOf(const std::string& experiment) const;
    void start(bool compileOnly);
    void finish(const RecordingPtr& recording);
    void followFiles(const std::string& experiment);
    void runSaved();
    void point(const RecordingPtr& recording);
    void setFeedback(analysis::CodeFeedback feedback);

    /// The edited file as a run took it.
    struct Started {
        std::filesystem::path path;
        std::string text;
        std::string variant;
    };

    OwnExperiments& own_;
    const Consent& consent_;
    RequestModel& form_;
    Navigator& navigator_;
    ResultsModel& results_;
    RunController& runs_;
    Notifier& notifier_;
    EditedFile file_;
    std::string experiment_;  ///< of the edited file
    std::optional<Started> started_;
    std::vector<std::string> savedElsewhere_;  ///< files of the form's experiment that wait to be run
    analysis::CodeFeedback feedback_;
    bool showsProblem_ = false;        ///< whether the feedback is of faulty files, and not of a run
    std::function<void()> whenShown_;  ///< waits for experiment_ to be shown
};

}  // namespace warpglass::models
