elsewhen_tests(rules SOURCES dice_test.cpp lua_api_test.cpp turn_test.cpp USES elsewhen::rules)
