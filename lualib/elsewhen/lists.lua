-- What the library's modules need of lists.
local lists = {}

---@generic T
---@param list T[]? Nil holds nothing.
---@param wanted T?
---@return integer? index Of the first that is equal.
function lists.index_of(list, wanted)
  for index, each in ipairs(list or {}) do
    if each == wanted then
      return index
    end
  end
  return nil
end

return lists
