-- The mats, buttons, counters and dice, which have one place each, and anything that is deleted.

-- How far a thing may lie from its place, across the table and above it.
local NEAR, LOW = 0.5, 1
-- The JSON of each part that has left the table, by its GUID.
local deleted = {}

function is_our_part(object)
  return BOX.guids[object.getName()] == object.getGUID() or BOX.fixtures[object.getGUID()] ~= nil
end

local function is_at_rest(object)
  return object.resting and not object.held_by_color and not object.isSmoothMoving()
end

function is_astray(object, home, reach)
  local position = object.getPosition()
  return is_at_rest(object) and (gap(position, home) > (reach or NEAR) or math.abs(position.y - home.y) > LOW)
end

function is_knocked_over(object)
  local rotation = object.getRotation()
  return is_at_rest(object) and math.cos(math.rad(rotation.x)) * math.cos(math.rad(rotation.z)) < 0.7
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

function onObjectDestroy(object)
  if is_our_part(object) then deleted[object.getGUID()] = object.getJSON() end
end

-- A part keeps its GUID, unless another object has it.
function replace_deleted_parts(on_replaced)
  for guid, json in pairs(deleted) do
    local function on_spawned()
      add_buttons(guid)
      on_replaced()
    end
    -- It may only have been in a bag for a while.
    if not getObjectFromGUID(guid) then spawnObjectJSON({ json = json, callback_function = on_spawned }) end
  end
  deleted = {}
end
