// The Explain tab: why the selected point, or the chosen kernel of a program, is as fast as it is. Such a
// kernel's Source tab is here too, since it follows the same choice.

#include "app/analysis/counted/counted_explanation.h"
#include "app/analysis/counted/counted_reports.h"
#include "app/analysis/reports/report_registry.h"
#include "app/views/details/details_page.h"
#include "app/views/details/explain_view.h"
#include "app/views/details/kernel_choice.h"
#include "app/views/workbench/code_comparison.h"
#include "profiling/symbols/symbol.h"

namespace warpglass::views {
namespace {

class ExplainPage final : public DetailsPage {
public:
    explicit ExplainPage(const DetailsContext& context)
        : results_(context.results),
          view_(new ExplainView(context.showSource)),
          choice_(context, [this] { explainKernel(); }) {
        context.stack.addWidget(view_);
        context.stack.addWidget(code_);
    }

    std::vector<DetailsTab> refresh() override {
        const std::shared_ptr<const analysis::ViewState> viewState = results_.viewState();
        if (!viewState) return explainKernel();
        view_->setExplanation(viewState->explanation.get());
        return {
            {.name = "explain", .title = "Explain", .widget = view_, .group = TabGroup::Why, .exported = [viewState] {
                 return analysis::report(*viewState->resultSet, "explanation", viewState->selection);
             }}};
    }

    void goTo(const lines::SourcePlace& place) override {
        if (const analysis::CountedKernel* const kernel = choice_.refresh()) showCode(*kernel, place);
    }

private:
    void showCode(const analysis::CountedKernel& kernel, const lines::SourcePlace& place) {
        const Sources& files = results_.trace().source().counted->lines.files;
        const auto text = files.find(place.file);
        CodeSide side{symbols::briefSymbol(kernel.profile.name), place.file, text != files.end() ? text->second : "",
                      kernel.margin};
        if (!place.file.empty()) side.title += " · " + place.file;
        if (!place.file.empty() && text == files.end())
            side.margin.note = "This file could not be read where the program ran. The Lines table has its figures.";
        code_->setSides({std::move(side)});
        if (place.line > 0) code_->goToLine(place.line);
    }

    std::vector<DetailsTab> explainKernel() {
        const analysis::CountedKernel* const kernel = choice_.refresh();
        if (kernel == nullptr) return {};
        const analysis::Explanation explanation = analysis::explain(*kernel);
        view_->setExplanation(&explanation);
        showCode(*kernel, {kernel->margin.hottest().value_or(lines::SourcePlace()).file});
        std::vector<DetailsTab> tabs{{.name = "explain",
                                      .title = "Explain",
                                      .widget = view_,
                                      .note = analysis::replayedNote,
                                      .option = choice_.menuButton(),
                                      .group = TabGroup::Why,
                                      .exported = [counted = results_.trace().source().counted] {
                                          return analysis::explanationTable(*counted);
                                      }}};
        if (!kernel->imported)
            tabs.push_back({.name = "source",
                            .title = "Source",
                            .widget = code_,
                            .option = choice_.menuButton(),
                            .group = TabGroup::Why});
        return tabs;
    }

    models::ResultsModel& results_;
    ExplainView* view_;
    CodeComparison* code_ = new CodeComparison;
    KernelChoice choice_;
};

}  // namespace

std::unique_ptr<DetailsPage> makeExplainPage(const DetailsContext& context) {
    return std::make_unique<ExplainPage>(context);
}

}  // namespace warpglass::views
