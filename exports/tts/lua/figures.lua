-- Figures and their crew. Move a figure onto a space, by hand or with `glide`, and the next tick
-- arranges it: alone it fills the space, several shrink to share it, and crew take their seats.

local CLOSE_ENOUGH, LIFT = 0.02, 0.05
local WHITE = { r = 1, g = 1, b = 1 }
local last_arranged

function figure_named(name)
  for _, figure in ipairs(BOX.figures) do
    if figure.name == name then return figure end
  end
end

function is_sunk(name)
  local scale = thing(name).getScale()
  return scale.y < scale.x / 2
end

local function resize(name, scale, is_flat)
  thing(name).setScale({ x = scale, y = is_flat and scale * BOX.sunk.height or scale, z = scale })
end

-- Shows a figure as a shadow under the water, or as itself again.
function set_sunk(name, is_under)
  resize(name, thing(name).getScale().x, is_under)
  thing(name).setColorTint(is_under and BOX.sunk.tint or WHITE)
end

-- One of the crew is lost once it is taken off the board, unless its boat went with it.
local function is_aboard(name, figure)
  local position, mat = destination(name), BOX.mats[figure.mat]
  local across, down = position.x - mat.left, mat.far - position.z
  return across > 0 and across < mat.width and down > 0 and down < mat.depth
    or gap(position, destination(figure.name)) < figure.room * mat.unit
end

function count_crew(figure_name)
  local figure, count = figure_named(figure_name), 0
  for _, name in ipairs(figure.crew.names) do
    if is_aboard(name, figure) then count = count + 1 end
  end
  return count
end

function set_crew(figure_name, count)
  local crew = figure_named(figure_name).crew
  for number, name in ipairs(crew.names) do
    glide(name, number <= count and destination(figure_name) or on_mat(crew.mat, crew.spares[number]))
  end
  last_arranged = nil
  arrange_figures()
end

local function stand(name, position, scale, degrees)
  if math.abs(thing(name).getScale().x - scale) > scale * CLOSE_ENOUGH then
    resize(name, scale, is_sunk(name))
  elseif not state.glides[name] and gap(destination(name), position) < scale * CLOSE_ENOUGH then
    return
  end
  glide(name, position, turned(degrees))
end

local function seat_the_crew(figure, aboard, position, scale)
  local crew, degrees = figure.crew, angle_of(figure.name)
  local sin, cos = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
  for number, name in ipairs(crew.names) do
    local up, aft = scale * crew.seats[number][2], scale * crew.seats[number][3]
    if aboard[name] then
      local seat = { x = position.x - aft * sin, y = BOX.mat_top + LIFT + up, z = position.z - aft * cos }
      stand(name, seat, scale, degrees)
    else
      stand(name, on_mat(crew.mat, crew.spares[number], LIFT), crew.spare_scale, 180)
    end
  end
end

local function arrange(figure, space, crowd)
  local sharing, position, aboard = BOX.sharing[#crowd], destination(figure.name), {}
  local scale = sharing.width * figure.room * BOX.mats[figure.mat].unit
  if space then
    local centre = sharing.centres[index_of(crowd, figure.name)]
    position = on_space(figure.mat, space, { centre[1] * figure.room, centre[2] * figure.room }, LIFT)
  end
  for _, name in ipairs(figure.crew and figure.crew.names or {}) do
    aboard[name] = is_aboard(name, figure)
  end
  stand(figure.name, position, scale, angle_of(figure.name))
  if figure.crew then seat_the_crew(figure, aboard, position, scale) end
end

-- Where everything is, as text to compare; nil while a player holds something.
local function layout()
  local places = {}
  for _, figure in ipairs(BOX.figures) do
    for _, name in ipairs({ figure.name, table.unpack(figure.crew and figure.crew.names or {}) }) do
      if thing(name).held_by_color then return nil end
      local position = destination(name)
      table.insert(places, math.floor(position.x * 50) .. " " .. math.floor(position.z * 50))
    end
    if figure.crew then table.insert(places, math.floor(angle_of(figure.name))) end
  end
  return table.concat(places, " ")
end

function arrange_figures()
  local now = layout()
  if not now or now == last_arranged then return end
  -- A figure that is on no space is as small as if all those of its mat shared one.
  local spaces, crowds = {}, {}
  local function join(place, name)
    crowds[place] = crowds[place] or {}
    table.insert(crowds[place], name)
    return crowds[place]
  end
  for _, figure in ipairs(BOX.figures) do
    local space = space_under(figure.name, figure.mat, 1.4 * figure.room)
    local everyone = join(figure.mat, figure.name)
    spaces[figure.name] = { name = space, crowd = space and join(figure.mat .. "/" .. space, figure.name) or everyone }
  end
  for _, figure in ipairs(BOX.figures) do
    arrange(figure, spaces[figure.name].name, spaces[figure.name].crowd)
  end
  last_arranged = layout()
end
