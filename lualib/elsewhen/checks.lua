-- Checks what games pass to the library, so that a slip is named where it was made.
local checks = {}

---@param value any
---@return string
function checks.show(value)
  return type(value) == "string" and "'" .. value .. "'" or tostring(value)
end

---Fails with the file and line of the nearest caller outside the library.
---@param format string
---@param ... any
function checks.refuse(format, ...)
  local message = format:format(...)
  -- With no debug library, raising an error is the only way to learn a caller's position.
  for level = 3, 40 do
    local _, position = pcall(error, "", level)
    position = tostring(position)
    if position:find(":%d+:") and not position:find("elsewhen/[%w_/]+%.lua:") then
      error(message, level - 1)
    end
  end
  error(message, 2)
end

---@param what string
---@param value any
---@param allowed string[]
---@return string value
function checks.one_of(what, value, allowed)
  for _, each in ipairs(allowed) do
    if value == each then
      return value
    end
  end
  checks.refuse("%s must be one of %s, not %s",
    what, table.concat(allowed, ", "), checks.show(value))
end

---@param what string
---@param given table?
---@param known string[]
---@return table given An empty table for nil.
function checks.fields(what, given, known)
  if given ~= nil and type(given) ~= "table" then
    checks.refuse("the settings of %s must be a table, not %s", what, checks.show(given))
  end
  for key in pairs(given or {}) do
    checks.one_of("a setting of " .. what, key, known)
  end
  return given or {}
end

---@param what string
---@param value any
---@param least integer?
---@return integer
function checks.whole(what, value, least)
  local number = type(value) == "number" and math.tointeger(value)
  if not number or (least and number < least) then
    checks.refuse("%s must be a whole number%s, not %s",
      what, least and " from " .. least or "", checks.show(value))
  end
  return number
end

---A name that can serve as a stat, and within the names of cards.
---@param what string
---@param value any
---@return string
function checks.word(what, value)
  if type(value) ~= "string" or not value:find("^%a[%w_]*$") then
    checks.refuse("%s must be one word, not %s", what, checks.show(value))
  end
  return value
end

return checks
