// The Source tab: the code of the selected point's variant.

#include "app/views/details/details_page.h"
#include "app/views/details/source_view.h"

namespace warpglass::views {
namespace {

class SourcePage final : public DetailsPage {
public:
    explicit SourcePage(const DetailsContext& context)
        : results_(context.results), view_(new SourceView(context.workbench)) {
        context.stack.addWidget(view_);
    }

    std::vector<DetailsTab> refresh() override {
        view_->setViewState(results_.viewState());
        if (results_.trace().ofProgram()) return {};
        return {{.name = "source", .title = "Source", .widget = view_, .group = TabGroup::Why}};
    }

    void goTo(const lines::SourcePlace& place) override {
        if (!results_.trace().ofProgram()) view_->goTo(place);
    }

private:
    models::ResultsModel& results_;
    SourceView* view_;
};

}  // namespace

std::unique_ptr<DetailsPage> makeSourcePage(const DetailsContext& context) {
    return std::make_unique<SourcePage>(context);
}

}  // namespace warpglass::views
