-- Finding things and moving them. BOX, written above, describes this table.
-- A point on a mat is { across, down }, in the pixels of its artwork.

function index_of(list, wanted)
  for index, item in ipairs(list) do
    if item == wanted then return index end
  end
end

function after(list, item)
  return list[(index_of(list, item) or 0) % #list + 1]
end

function thing(name)
  return getObjectFromGUID(BOX.guids[name])
end

function on_mat(mat_name, point, lift)
  local mat = BOX.mats[mat_name]
  return { x = mat.left + point[1] * mat.unit, y = BOX.mat_top + (lift or 0.1), z = mat.far - point[2] * mat.unit }
end

function on_space(mat_name, space, offset, lift)
  local centre = BOX.mats[mat_name].spaces[space]
  offset = offset or { 0, 0 }
  return on_mat(mat_name, { centre[1] + offset[1], centre[2] + offset[2] }, lift)
end

function gap(one, other)
  return math.sqrt((one.x - other.x) ^ 2 + (one.z - other.z) ^ 2)
end

-- Degrees clockwise from upright, as the near seats see it.
function turned(degrees, is_flipped)
  return { x = 0, y = (180 + degrees) % 360, z = is_flipped and 180 or 0 }
end

-- A glide is kept in the state until it ends, so that a save made meanwhile can finish it.
function glide(name, position, rotation)
  state.glides[name] = { position = position, rotation = rotation }
  if position then thing(name).setPositionSmooth(position, false, false) end
  if rotation then thing(name).setRotationSmooth(rotation, false, false) end
end

function forget_ended_glides()
  local going = {}
  for name, goal in pairs(state.glides) do
    if thing(name).isSmoothMoving() then going[name] = goal end
  end
  state.glides = going
end

function finish_glides()
  for name, goal in pairs(state.glides) do
    if thing(name) and goal.position then thing(name).setPosition(goal.position) end
    if thing(name) and goal.rotation then thing(name).setRotation(goal.rotation) end
  end
  state.glides = {}
end

function angle_of(name)
  local goal = state.glides[name]
  return ((goal and goal.rotation or thing(name).getRotation()).y + 180) % 360
end

-- Where a piece stands, or is gliding to.
function destination(name)
  local goal = state.glides[name]
  return goal and goal.position or thing(name).getPosition()
end

-- The nearest space within some pixels of where a piece stands or is gliding to; nil if none.
function space_under(name, mat_name, reach, among)
  local position, mat = destination(name), BOX.mats[mat_name]
  local found, least = nil, reach * mat.unit
  for space, centre in pairs(mat.spaces) do
    local distance = gap(position, on_mat(mat_name, centre))
    if distance < least and (not among or index_of(among, space)) then
      found, least = space, distance
    end
  end
  return found
end
