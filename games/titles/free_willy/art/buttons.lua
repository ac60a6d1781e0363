-- Free Willy: the spinner, the vessel, the die and the pawns.

local VESSEL, SPINNER, DIE = "Stone's vessel", "Spinner", "Die"
local MOVES = {
  { way = "path", label = "Path", action = "path" },
  { way = "path", stops = true, label = "Path, stop", action = "path_stop" },
  { way = "channel", label = "Channel", action = "channel" },
  { way = "channel", stops = true, label = "Channel, stop", action = "channel_stop" },
}
-- The channel's list ends with FINISH, which lies one past the top arrow.
local TOP = #CONSTANTS.channel - 1
local WATER = { table.unpack(CONSTANTS.channel, 1, TOP) }
local REACH, QUARTER_TURNS = 100, 4

local function is_crossing(space)
  return space ~= "finish" and index_of(CONSTANTS.path, space) and index_of(CONSTANTS.channel, space)
end

local function spoken(space)
  if is_crossing(space) then return "the " .. space .. " crossing" end
  return CONSTANTS.kind[space] == space and string.upper(space) or space
end

local function pawn_space(colour)
  return space_under(CONSTANTS.pawns[colour], "Board", REACH)
end

local function move_pawn(colour, space)
  glide(CONSTANTS.pawns[colour], on_space("Board", space))
end

local function vessel_space()
  return space_under(VESSEL, "Board", REACH, WATER)
end

-- The direction of the next space, in degrees. A step of 1 is toward FINISH, and -1 is away.
local function bearing(index, step)
  return CONSTANTS.bearings[index][step == 1 and 1 or 2]
end

-- The channel winds, so the vessel sails whichever way its claw more nearly points.
local function heading(index)
  local function off_course(step)
    return math.abs((angle_of(VESSEL) - bearing(index, step) + 180) % 360 - 180)
  end
  return off_course(1) < off_course(-1) and 1 or -1
end

local function moor(index, step)
  glide(VESSEL, on_space("Board", WATER[index]), turned(bearing(index, step)))
end

local function sail(from, spin)
  local index, entered = index_of(WATER, from), {}
  local step = heading(index)
  local function turn_at_an_arrow()
    if index == 1 then step = 1 elseif index == TOP then step = -1 end
  end
  turn_at_an_arrow()
  for _ = 1, spin do
    index = index + step
    entered[WATER[index]] = true
    turn_at_an_arrow()
  end
  moor(index, step)
  return WATER[index], entered
end

-- The spaces that a move counts along, or nil if it is not offered.
local function route(move)
  local way, spaces = CONSTANTS[move.way], {}
  local start = index_of(way, state.from)
  if not start then return nil end
  for steps = 1, math.min(state.roll, #way - start) do
    spaces[steps] = way[start + steps]
    if move.stops and steps < state.roll and is_crossing(spaces[steps]) then return spaces end
  end
  if move.stops or #spaces == 0 then return nil end
  return spaces
end

local function lead(space)
  for _, colour in ipairs(state.playing) do
    local other = colour ~= state.turn and pawn_space(colour)
    if other and CONSTANTS.rank[other] > CONSTANTS.rank[space] then space = other end
  end
  return space
end

-- Where a move leaves the pawn, and that in words.
local function journey(move, spaces)
  local vessel, last = vessel_space(), spaces[#spaces]
  local exposed = move.way == "channel" and spaces or move.stops and { last } or {}
  if index_of(exposed, vessel) then
    local hideout = CONSTANTS.hideout[vessel]
    return hideout, "into the vessel, and back to hide on " .. hideout
  end
  local kind = CONSTANTS.kind[last] or "open"
  if string.sub(kind, 1, 4) == "buoy" then
    local crossing = string.sub(kind, 6)
    return crossing, "to the buoy on " .. last .. ", and back to " .. spoken(crossing)
  elseif kind == "willy" and lead(last) ~= last then
    return lead(last), "to Willy on " .. last .. ", and on to " .. spoken(lead(last))
  end
  return last, "to " .. spoken(last)
end

local function choices()
  local lines = { state.turn .. " rolled " .. state.roll .. "." }
  for _, move in ipairs(MOVES) do
    local spaces = route(move)
    if spaces then
      local _, words = journey(move, spaces)
      table.insert(lines, move.label .. ": " .. words .. ".")
    end
  end
  return table.concat(lines, "\n")
end

local function pass_the_turn()
  state.turn, state.step = after(state.playing, state.turn), "spin"
  state.roll, state.from = nil, nil
end

local function match_is_won()
  for _, colour in ipairs(state.playing) do
    if pawn_space(colour) == "finish" then return colour .. " has won. Set up starts a new race." end
  end
end

function ACTIONS.spin(presser)
  if is_busy() then return BUSY end
  if match_is_won() then return match_is_won() end
  local from = vessel_space()
  if not from then return "Put the vessel back on the channel first." end
  -- The last player rolled or moved by hand.
  if state.step ~= "spin" then pass_the_turn() end
  state.turn = state.turn or (index_of(state.playing, presser) and presser) or state.playing[1]
  state.step, state.has_begun = "roll", true

  local sector = math.random(#CONSTANTS.sectors)
  queue({ name = "whirl", to = (sector - 0.5) * 360 / #CONSTANTS.sectors })
  queue({ name = "patrol", from = from, spin = CONSTANTS.sectors[sector] })
end

-- The draw is the result. The arrow goes right round to show it, even if it points there already.
function JOBS.whirl(job)
  local turns_left = QUARTER_TURNS - (job.steps or 0)
  glide(SPINNER, nil, turned(job.to - 90 * turns_left))
  return turns_left > 0 and AGAIN or DONE
end

function JOBS.patrol(job)
  local to, entered = sail(job.from, job.spin)
  say(state.turn .. " spun " .. job.spin .. ". The vessel sails to " .. spoken(to) .. ".")
  for _, colour in ipairs(state.playing) do
    local space = pawn_space(colour)
    if space and entered[space] then
      move_pawn(colour, CONSTANTS.hideout[space])
      say(colour .. " is detected, and hides on " .. CONSTANTS.hideout[space] .. ".")
    end
  end
  prompt(state.turn .. ": press Roll.")
  return DONE
end

function ACTIONS.roll()
  if state.step == "spin" then return "Spin first." end
  if state.step == "move" then return choices() end
  if is_busy() then return BUSY end
  state.from = pawn_space(state.turn)
  if not state.from then return "Put " .. state.turn .. "'s pawn back on a space first." end
  thing(DIE).roll()
  queue({ name = "read_the_die", wait = 0.75 })
end

function JOBS.read_the_die()
  if not thing(DIE).resting then return WAITING end
  state.roll, state.step = tonumber(thing(DIE).getRotationValue()), "move"
  prompt(choices())
  return DONE
end

for _, move in ipairs(MOVES) do
  ACTIONS[move.action] = function()
    if state.step ~= "move" then return "Spin and roll first." end
    local spaces = route(move)
    if not spaces then return "That way is not open. " .. choices() end
    local to, words = journey(move, spaces)
    local mover = state.turn
    move_pawn(mover, to)
    say(mover .. " goes " .. words .. ".")
    pass_the_turn()
    if to == "finish" then
      state.has_begun = false
      prompt(mover .. " wins the race!")
    else
      prompt(state.turn .. ": press Spin.")
    end
  end
end

function GAME.seating_problem(playing)
  if #playing < 2 then return "A race needs two players in their seats." end
end

function GAME.put_away(colour)
  local across = CONSTANTS.bench[1] + 45 * index_of(BOX.colours, colour)
  glide(CONSTANTS.pawns[colour], on_mat("Board", { across, CONSTANTS.bench[2] }))
end

function GAME.reset_pieces()
  state.step = "spin"
  moor(TOP, -1)
  for _, colour in ipairs(BOX.colours) do
    if index_of(state.playing, colour) then move_pawn(colour, "start") else GAME.put_away(colour) end
  end
end

function GAME.begin()
  prompt("Whoever is youngest: press Spin.")
end
