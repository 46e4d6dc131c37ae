elsewhen_tests(rules
  SOURCES cards_test.cpp dice_test.cpp limits_test.cpp lua_api_test.cpp moves_test.cpp turn_test.cpp
  USES elsewhen::rules)
