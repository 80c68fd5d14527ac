warpglass_library(models LINKS analysis catalogue client grading lessons Qt6::Core)
set_target_properties(models PROPERTIES AUTOMOC ON)
warpglass_optimise_lightly(models)
# dtl has a template that is never used and does not compile, which Clang alone notices.
target_compile_options(models PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20>")
