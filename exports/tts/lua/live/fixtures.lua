-- The mats, buttons, counters and dice, which have one place each.

-- How far a thing may lie from its place, across the table and above it.
local NEAR, LOW = 0.5, 1

function is_astray(object, home, reach)
  if object.held_by_color or object.isSmoothMoving() or not object.resting then return false end
  local position = object.getPosition()
  return gap(position, home) > (reach or NEAR) or math.abs(position.y - home.y) > LOW
end

-- Returns whether any had been moved.
function restore_fixtures()
  local was_moved = false
  for guid, home in pairs(BOX.fixtures) do
    local fixture = getObjectFromGUID(guid)
    if fixture and (is_astray(fixture, home.position) or fixture.getLock() ~= home.is_locked) then
      fixture.setLock(home.is_locked)
      fixture.setPosition(home.position)
      fixture.setRotation(home.rotation)
      was_moved = true
    end
  end
  return was_moved
end
