-- The numbers that are kept of each match, by name.
local game = require "elsewhen"

local figures = {
  lessons = "Lessons attended.",
  absences = "Timetables broken.",
  relics = "Relics handed in.",
  enrolled = "Monsters enrolled.",
  injuries = "Wounds healed.",
  stolen = "Gold taken from the strongbox.",
}

for name, text in pairs(figures) do
  game.figure(name, text)
end

return figures
