-- Keeping everything but the cards where the site says that it is.

-- The layout that everyone may see, and the places of pieces that only their owners may.
local public, private = {}, {}

local function place_of(name)
  return private[name] or (public.pieces or {})[name]
end

local function position_of(place)
  local mat = place.mat or "Board"
  return type(place.at) == "string" and on_space(mat, place.at) or on_mat(mat, place.at)
end

local function as_text(place)
  if type(place) ~= "table" then return place end
  local at = type(place.at) == "table" and table.concat(place.at, ",") or place.at
  return table.concat({ at, place.turned or 0, tostring(place.is_sunk), place.crew or 0 }, " ")
end

function has_place(name)
  return place_of(name) ~= nil
end

function can_glide(name)
  return not lost_thing() and not thing(name).held_by_color
end

-- For a private piece. A glide would lift it out of its hidden zone, and point to where it is going.
local function jump(name, place)
  state.glides[name] = nil
  if not thing(name) then return end
  thing(name).setPosition(position_of(place))
  thing(name).setRotation(turned(place.turned or 0))
end

local function move_piece(name)
  local place = place_of(name)
  if not (place and can_glide(name)) then return end
  if BOX.private_pieces[name] then return jump(name, place) end
  glide(name, position_of(place), turned(place.turned or 0))
  if figure_named(name) then set_sunk(name, place.is_sunk) end
  if place.crew then set_crew(name, place.crew) end
  arrange_figures()
end

function put_back(name)
  if not is_dropped(name) then move_piece(name) end
end

local SETTERS = {
  pieces = move_piece,
  tracks = set_markers,
  counters = function(name, value) thing(name).setValue(value) end,
  dice = function(name, value) thing(name).setRotationValue(value) end,
}

-- Takes a whole layout, or the part of one that has changed.
function lay_out(layout)
  for kind, set in pairs(SETTERS) do
    public[kind] = public[kind] or {}
    for name, value in pairs(layout[kind] or {}) do
      local has_changed = as_text(value) ~= as_text(public[kind][name])
      public[kind][name] = value
      if has_changed and not lost_thing() then set(name, value) end
    end
  end
end

function lay_out_secrets()
  for name, colour in pairs(BOX.private_pieces) do
    local place = (secrets_of(colour).pieces or {})[name]
    if as_text(place) ~= as_text(private[name]) then
      private[name] = place
      if place_of(name) then jump(name, place_of(name)) end
    end
  end
end

-- They may stand where a seat that is no longer paired left them. In a match only their own colour
-- sees them, even if their hidden zone is deleted.
function reset_private_pieces(is_in_match)
  private = {}
  for name, colour in pairs(BOX.private_pieces) do
    local figure = figure_named(name)
    jump(name, { mat = figure.mat, at = { figure.room, figure.room } })
    if thing(name) then thing(name).setInvisibleTo(is_in_match and everyone_but(colour) or {}) end
  end
end

function lay_out_afresh(layout)
  public = {}
  restore_fixtures()
  for _, colour in ipairs(lost_thing() and {} or BOX.colours) do
    if GAME.put_away and not index_of(link.update.colours, colour) then GAME.put_away(colour) end
  end
  lay_out(layout)
end

local function is_misplaced(name, place)
  if not can_glide(name) or is_dropped(name) then return false end
  local figure = figure_named(name)
  -- Figures that share a space stand round its centre.
  local reach = figure and figure.room * BOX.mats[figure.mat].unit
  return is_astray(thing(name), position_of(place), reach)
    or is_knocked_over(thing(name))
    or place.crew ~= nil and count_crew(name) ~= place.crew
end

local function is_upset()
  for name in pairs(public.pieces) do
    if is_misplaced(name, place_of(name)) then return true end
  end
  for mat, count in pairs(public.tracks) do
    if count_markers(mat) ~= math.min(count, #BOX.tracks[mat].holes) then return true end
  end
  for name, value in pairs(public.counters) do
    if thing(name).getValue() ~= value then return true end
  end
  return false
end

local function on_replaced()
  if not (link and link.update) then return end
  reset_private_pieces(true)
  lay_out_afresh(public)
  refresh()
end

-- The game gives no word of a flipped table, so we look.
function tidy_up()
  replace_deleted_parts(on_replaced)
  if not lost_thing() and (restore_fixtures() or is_upset()) then lay_out_afresh(public) end
end
