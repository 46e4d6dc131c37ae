elsewhen_tests(net
  SOURCES
    bad_input_test.cpp
    guest_test.cpp
    hosting_test.cpp
    invite_test.cpp
    seats_test.cpp
    secrets_test.cpp
    venue.cpp
  USES elsewhen::net elsewhen_test_sockets fmt::fmt)
