warpglass_library(analysis
    answer.cpp charts.cpp checkup.cpp crossover.cpp export_plan.cpp lens.cpp metric.cpp point_charts.cpp published.cpp
    published_tables.cpp reports.cpp results.cpp scene.cpp study.cpp sweep_chart.cpp timing.cpp trust.cpp
    comparison.cpp comparison_words.cpp document.cpp facts.cpp focus.cpp program_report.cpp table_charts.cpp trace_source.cpp
    bound.cpp explanation.cpp gain.cpp kernel_facts.cpp occupancy.cpp reasons.cpp roofline_chart.cpp
    LINKS recording reports timeline USES catalogue)
