elsewhen_tests(net
  SOURCES
    bad_input_test.cpp
    hosting_test.cpp
    secrets_test.cpp
    venue.cpp
  USES elsewhen::net elsewhen_test_sockets fmt::fmt)
