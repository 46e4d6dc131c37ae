# Names each type that two C++ files define in one namespace. The linker would silently give both
# the members and templates of one. It relies on clang-format's layout.
FNR == 1 { depth = 0 }
/^namespace.* \{$/ { names[++depth] = NF == 2 ? "(" FILENAME ")" : $2 }
/^\}  \/\/ namespace/ { --depth }
/^(class|struct|enum class) [A-Za-z_0-9:]+( final)?( :.*| \{.*)$/ && !/^[^{]*;$/ {
  type = $1 == "enum" ? $3 : $2
  for (level = depth; level > 0; --level) {
    type = names[level] "::" type
  }
  if (type in homes && homes[type] != FILENAME) {
    printf "%s:%d: %s is also defined in %s\n", FILENAME, FNR, type, homes[type]
    found = 1
  }
  homes[type] = FILENAME
}
END { exit found }
