# Refuses the operating system's own headers and paths outside platform/ and the tests.
FILENAME !~ /^(platform|tests)\// &&
/#include <(csignal|(sys|linux|netinet)\/.*|(dlfcn|fcntl|poll|pthread|pwd|sched|signal|termios|unistd)\.h)>|"\/proc\// {
  printf "%s:%d: what only one system has belongs in platform/\n", FILENAME, FNR
  found = 1
}

END { exit found }
