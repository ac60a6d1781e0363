-- White Whale: dealing, turns, going under water and hit points.

local WHALE = BOX.colours[1]
local PIECE, DIVER, DEEP = "Whale", "Whale under water", "Under water"
local SHEET, NUMBER = "Hit-point sheet", "Whale's hit points"
local REACH = 80

local function crew_of(colour)
  return count_crew(CONSTANTS.boats[colour].piece)
end

local function hand_size(colour)
  return colour == WHALE and CONSTANTS.whale_hand or crew_of(colour)
end

local function deck_for(colour)
  return colour == WHALE and "Whale" or "Whaler"
end

local function boats()
  return { table.unpack(state.playing, 2) }
end

local function called(colour)
  return colour == WHALE and "The Whale" or CONSTANTS.boats[colour].piece .. " (" .. colour .. ")"
end

-- An empty seat can be played by anyone, so that friends can share a screen.
local function may_act_for(presser, colour)
  return presser == colour or not Player[colour].seated
end

local function draw_up(colour)
  queue({ name = "draw", colour = colour, deck = deck_for(colour), size = hand_size(colour) })
end

local function set_hit_points(value)
  state.hit_points = math.max(0, math.min(value, #BOX.tracks[SHEET].holes))
  set_markers(SHEET, state.hit_points)
  thing(NUMBER).setValue(state.hit_points)
end

local function change_hit_points(value)
  set_hit_points(value)
  say("The Whale has " .. counted(state.hit_points, "hit point") .. ".")
  if state.hit_points == 0 then say("The Whale is beaten!") end
end

local function show_whale(space, is_submerged)
  glide(PIECE, on_space("Board", space))
  set_sunk(PIECE, is_submerged)
  state.drift = 0
end

local function diver_space()
  return space_under(DIVER, DEEP, REACH)
end

local function dock_the_diver()
  thing(DIVER).setPosition(on_mat(DEEP, CONSTANTS.dock))
  state.is_submerged, state.stays_under, state.swims_unseen = false, false, false
end

local function surface()
  local space = diver_space()
  if not space then return "The Whale must first put its piece on a space under water." end
  show_whale(space, false)
  dock_the_diver()
  say("The Whale surfaces on " .. space .. ".")
end

function ACTIONS.submerge(presser)
  if not may_act_for(presser, WHALE) then return "Only the Whale can submerge." end
  if state.stays_under then return "The Whale is already staying under this turn." end
  for _, colour in ipairs(boats()) do
    if thing(CONSTANTS.boats[colour].ropes).getValue() > 0 then
      return "A roped Whale cannot submerge, and " .. called(colour) .. " holds a rope."
    end
  end
  if state.is_submerged then
    say("The Whale stays under.")
  else
    local space = space_under(PIECE, "Board", REACH)
    if not space then return "Put the Whale on a space first." end
    thing(DIVER).setPosition(on_space(DEEP, space))
    show_whale(space, true)
    say("The Whale submerges on " .. space .. ".")
  end
  state.is_submerged, state.stays_under = true, true
end

function ACTIONS.surface(presser)
  if not may_act_for(presser, WHALE) then return "Only the Whale can surface." end
  if not state.is_submerged then return "The Whale is on the surface." end
  return surface()
end

function ACTIONS.keen_eye(presser)
  if not index_of(state.playing, presser) then return "Only a player can use a Keen Eye." end
  if not state.is_submerged then return "The Whale is on the surface." end
  local space = diver_space()
  if not space then return "The Whale must first put its piece on a space under water." end
  show_whale(space, true)
  say(presser .. " has a keen eye: the Whale is under " .. space .. ".")
end

function ACTIONS.wound()
  change_hit_points(state.hit_points - 1)
end

function ACTIONS.heal()
  change_hit_points(state.hit_points + 1)
end

function ACTIONS.draw(presser)
  if not index_of(state.playing, presser) then return "You have no seat in this hunt." end
  if cards_held(presser) >= hand_size(presser) then return "Your hand is full." end
  state.has_begun = true
  draw_up(presser)
end

local function result()
  local is_crewed = false
  for _, colour in ipairs(boats()) do
    is_crewed = is_crewed or crew_of(colour) > 0
  end
  if state.hit_points == 0 then return is_crewed and "The boats win!" or "Both sides fall: a draw." end
  if not is_crewed then return "The Whale wins!" end
  if state.round > CONSTANTS.round_limit then return "The last round is over: a draw." end
end

local function end_the_whales_turn()
  if state.is_starting then
    local space = space_under(PIECE, "Board", REACH)
    if not space or space == CONSTANTS.centre then
      return "First put the Whale on any space but the centre."
    end
    state.is_starting = false
    return nil
  end
  if state.stays_under then
    -- All its steps count, so that staying put looks the same as swimming.
    if state.swims_unseen then state.drift = state.drift + CONSTANTS.steps_under_water end
    state.stays_under = false
    say("The Whale is under water, within " .. state.drift .. " of where it was last seen.")
  elseif state.is_submerged then
    local refusal = surface()
    if refusal then return refusal end
  end
  state.round = state.round + 1
end

local function clear_the_table()
  queue({ name = "unmix" })
  for _, colour in ipairs(boats()) do
    if crew_of(colour) == 0 then
      thing(CONSTANTS.boats[colour].ropes).setValue(0)
      queue({ name = "stack", deck = "Whaler", from = colour, onto = "discard" })
    end
  end
  for _, deck in ipairs(BOX.deck_names) do
    queue({ name = "stack", deck = deck, from = "table", onto = "discard" })
  end
end

local function begin_turn_after(colour)
  repeat
    colour = after(state.playing, colour)
  until colour == WHALE or crew_of(colour) > 0
  state.turn, state.swims_unseen = colour, colour == WHALE and state.is_submerged
  prompt("Round " .. state.round .. ". " .. called(colour) .. " is to play.")
end

function ACTIONS.end_turn(presser)
  if not state.has_begun then return "Press Set up first." end
  if result() then return prompt(result()) end
  local colour = state.turn or presser
  if not index_of(state.playing, colour) then return "You have no seat in this hunt." end
  if not may_act_for(presser, colour) then return "It is " .. colour .. "'s turn." end
  -- With nobody in the next seat, a double click would end its turn too.
  if presser ~= colour and is_busy() then return BUSY end
  local spare = cards_held(colour) - hand_size(colour)
  if spare > 0 and hand_size(colour) > 0 then
    return "Play or discard " .. counted(spare, "card") .. " first."
  end
  local refusal = colour == WHALE and end_the_whales_turn()
  if refusal then return refusal end
  clear_the_table()
  draw_up(colour)
  if result() then return prompt(result()) end
  begin_turn_after(colour)
end

-- The number and the counters on the sheet each follow the other.
function GAME.watch()
  local number = thing(NUMBER).getValue()
  if number ~= state.hit_points then return change_hit_points(number) end
  if is_marker_lifted(SHEET) then return end
  local counters = count_markers(SHEET)
  if counters ~= state.hit_points then change_hit_points(counters) end
end

function GAME.seating_problem(playing)
  if playing[1] ~= WHALE then return "Someone must take the " .. WHALE .. " seat, as the Whale." end
  if #playing < 3 then return "A hunt needs two boats in their seats." end
end

local function launch(colour, position, crew)
  local boat = CONSTANTS.boats[colour]
  glide(boat.piece, position, turned(CONSTANTS.boat_turn))
  set_crew(boat.piece, crew)
  thing(boat.ropes).setValue(0)
end

function GAME.put_away(colour)
  local down = CONSTANTS.bench[2] + 60 * (index_of(BOX.colours, colour) - 1)
  launch(colour, on_mat("Board", { CONSTANTS.bench[1], down }), 0)
end

function GAME.reset_pieces()
  state.round, state.turn, state.is_starting, state.drift = 1, WHALE, true, 0
  dock_the_diver()
  glide(PIECE, on_mat("Board", CONSTANTS.bench))
  set_sunk(PIECE, false)
  for seat = 2, #BOX.colours do
    local colour = BOX.colours[seat]
    if index_of(state.playing, colour) then
      launch(colour, on_space("Board", CONSTANTS.centre), CONSTANTS.full_crew)
    else
      GAME.put_away(colour)
    end
  end
  set_hit_points(#state.playing == 3 and CONSTANTS.hit_points_with_two_boats or CONSTANTS.hit_points)
  gather_and_shuffle()
end

function GAME.begin()
  state.has_begun = true
  for _, colour in ipairs(state.playing) do
    local size = colour == WHALE and CONSTANTS.whale_hand or CONSTANTS.full_crew
    queue({ name = "draw", colour = colour, deck = deck_for(colour), size = size })
  end
  prompt("The Whale: drag your piece from the corner to any space but the centre, and press End turn.")
end
