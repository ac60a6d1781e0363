-- Showing text that came from a site or a player.
--
-- The game's patterns see only the low byte of a character, and would take the Polish s with an
-- acute for a bracket. So such text is read a character at a time, and never with a pattern.

-- Chat and notes read square brackets as markup, and a panel reads the others.
local STAND_INS = { ["["] = "(", ["]"] = ")", ["<"] = "(", [">"] = ")", ["{"] = "(", ["}"] = ")" }

function plain(text)
  local characters = {}
  for index = 1, #text do
    local character = string.sub(text, index, index)
    characters[index] = STAND_INS[character] or character
  end
  return table.concat(characters)
end

-- The game raises an error for a message to an empty seat.
function tell(colour, message)
  if colour and Player[colour].seated then broadcastToColor(plain(message), colour, ADVICE) end
end
