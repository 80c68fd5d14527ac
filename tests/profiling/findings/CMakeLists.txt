warpglass_test(findings account_test.cpp causes_test.cpp planted_faults_test.cpp readings_test.cpp
    ../steps/steps_test.cpp ../steps/operators_test.cpp ../steps/ranks_test.cpp
    USES findings timeline wire)
