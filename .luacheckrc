std = "lua54"
max_line_length = 100

-- The sandbox adds table.copy.
read_globals = { table = { fields = { "copy" } } }

-- Definition files for the Lua language server declare functions and give them no body.
files["**/*.d.lua"] = {
  unused = false,
  unused_args = false,
  globals = { table = { fields = { "copy" } } },
}
