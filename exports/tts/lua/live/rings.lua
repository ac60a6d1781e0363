-- Rings round the spaces that a lifted piece may go to. A space is no object, so it is drawn on.

-- Players' own drawings are kept, and ours are known by a thickness that no pen has.
local THICKNESS, SIDES = 0.137, 12
GLOW = { 1, 0.82, 0.25 }

local function ring(space)
  local centre, points = on_space("Board", space), {}
  local radius = BOX.ring_radius * BOX.mats.Board.unit
  for corner = 0, SIDES do
    local angle = 2 * math.pi * corner / SIDES
    table.insert(points, { centre.x + radius * math.sin(angle), centre.y, centre.z + radius * math.cos(angle) })
  end
  return { points = points, color = GLOW, thickness = THICKNESS }
end

function draw_rings(spaces)
  local lines = {}
  for _, line in ipairs(Global.getVectorLines() or {}) do
    if math.abs(line.thickness - THICKNESS) > 0.001 then table.insert(lines, line) end
  end
  for _, space in ipairs(spaces) do
    table.insert(lines, ring(space))
  end
  Global.setVectorLines(lines)
end
