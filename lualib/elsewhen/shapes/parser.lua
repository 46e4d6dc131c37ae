-- Reads a shape from text.
--
--   union = chain { "+" chain }
--   chain = term { "then" term }
--   term  = "leaping" term | [ "dynamic" | "fixed" ] base [ range ] | "none"
--   base  = a shape's name | L | "(" union ")"
local forms = require "elsewhen.shapes.forms"
local checks = require "elsewhen.checks"

local parser = {}

local NAMED = {
  cross = forms.cross,
  diagonal = forms.diagonal,
  ["8-way"] = forms.eight_way,
  box = forms.box,
  starburst = forms.starburst,
  checkerboard = forms.even_checkerboard,
}
local CHECKERBOARDS = { even = forms.even_checkerboard, odd = forms.odd_checkerboard }
local REPEATED = {
  dynamic = { cross = forms.dynamic_cross, ["8-way"] = forms.dynamic_eight_way },
  fixed = { cross = forms.cross, diagonal = forms.diagonal, ["8-way"] = forms.eight_way },
}
local SHAPES = "a shape (cross, diagonal, an L such as 3.2-L, 8-way, box, starburst, "
  .. "even checkerboard, odd checkerboard or none)"

---The tokens that are still to be read, with the next one last.
---@alias Tokens string[]

---@param text string
---@return Tokens
local function tokens_of(text)
  -- Spreadsheets put in no-break spaces and long dashes, and some write a decimal comma.
  text = text:lower():gsub("\u{A0}", " "):gsub("\xE2\x80[\x90-\x94]", "-")
    :gsub("%f[%d]8%s*%-?%s*way", " 8-way ")
    :gsub("(%d+)%s*[.,]%s*(%d+)%s*%-?%s*l%f[%A]", " %1.%2-l ")
    :gsub("(%a)(%d)", "%1 %2"):gsub("[+()]", " %0 ")
  local tokens = {}
  for token in text:gmatch("%S+") do
    table.insert(tokens, 1, token)
  end
  return tokens
end

---@param tokens Tokens
---@param wanted string
---@return boolean
local function accept(tokens, wanted)
  return tokens[#tokens] == wanted and table.remove(tokens) ~= nil
end

---@param tokens Tokens
---@param wanted string
local function refuse(tokens, wanted)
  local found = tokens[#tokens]
  error(("expected %s, but %s"):format(wanted, found and "found '" .. found .. "'" or "it ends"), 0)
end

---@param tokens Tokens
---@return number?
local function read_range(tokens)
  if accept(tokens, "any") then
    return math.huge
  end
  return tonumber(tokens[#tokens] or "") and tonumber(table.remove(tokens))
end

local read_union

---@param tokens Tokens
---@param takes_range boolean False where a range that follows is that of a repetition.
---@return Shape
local function read_base(tokens, takes_range)
  if accept(tokens, "(") then
    local inner = read_union(tokens)
    return accept(tokens, ")") and inner or refuse(tokens, "')'")
  elseif accept(tokens, "none") then
    return forms.none
  end
  local word = tokens[#tokens] or ""
  local along, across = word:match("^(%d+)%.(%d+)%-l$")
  local build = NAMED[word] or CHECKERBOARDS[word]
  if not (along or build) then
    refuse(tokens, SHAPES)
  end
  table.remove(tokens)
  if along then
    return forms.L(tonumber(along), tonumber(across))
  elseif CHECKERBOARDS[word] and not accept(tokens, "checkerboard") then
    refuse(tokens, "'checkerboard'")
  end
  return build(takes_range and read_range(tokens) or nil)
end

---@param tokens Tokens
---@return Shape
local function read_term(tokens)
  if accept(tokens, "leaping") then
    return forms.leaping(read_term(tokens))
  elseif not REPEATED[tokens[#tokens]] then
    return read_base(tokens, true)
  end
  local manner = table.remove(tokens)
  local named = REPEATED[manner][tokens[#tokens]]
  if named then
    table.remove(tokens)
    return named(read_range(tokens))
  end
  local base = read_base(tokens, false)
  return forms[manner](base, read_range(tokens))
end

---@param tokens Tokens
---@return Shape
local function read_chain(tokens)
  local shape = read_term(tokens)
  while accept(tokens, "then") do
    shape = forms.chain(shape, read_term(tokens))
  end
  return shape
end

---@param tokens Tokens
---@return Shape
function read_union(tokens)
  local shape = read_chain(tokens)
  while accept(tokens, "+") do
    shape = forms.union(shape, read_chain(tokens))
  end
  return shape
end

---@param text string
---@return Shape
local function read_whole(text)
  local tokens = tokens_of(text)
  local shape = read_union(tokens)
  return #tokens == 0 and shape or refuse(tokens, "'+', 'then' or the end")
end

---Reads a shape from text. A shape is returned as it is.
---@param text string|Shape
---@param where string? Where the text is from, for an error.
---@return Shape
function parser.parse(text, where)
  if type(text) == "table" and text.is_shape then
    return text
  end
  local source = where and where .. ": " or ""
  if type(text) ~= "string" then
    checks.refuse("%sexpected a shape or its text, not %s", source, checks.show(text))
  end
  local is_read, outcome = pcall(read_whole, text)
  if not is_read then
    local cause = tostring(outcome):gsub("^.-:%d+: ", "")
    checks.refuse("%sin the shape '%s', %s", source, text, cause)
  end
  return outcome
end

return parser
