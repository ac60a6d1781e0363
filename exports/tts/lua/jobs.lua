-- Buttons, the queue of jobs, and saving. All that must outlast a save or a rewind is in `state`.
--
-- A title fills in ACTIONS, each of which may return a refusal for whoever pressed it, and GAME:
-- seating_problem(playing), reset_pieces(), begin(), and perhaps watch() and put_away(colour).

ACTIONS, GAME, JOBS = {}, {}, {}
-- What a job answers. It is asked at each tick until it is done, and is told its `steps` so far and
-- how many seconds it has `waited`.
DONE, AGAIN, WAITING = "done", "again", "waiting"
BUSY = "One moment: the table is still busy."

local TICK, MOST_STEPS, SECONDS_TO_CONFIRM = 0.25, 100, 5
local TAKE_SEATS = "Take your seats, and press Set up."
local IS_LIVE = "The site runs this match. Move your piece, or use your panel."
local NEWS = { 1, 1, 1 }
ADVICE = { 1, 0.7, 0.3 }
local to_confirm, timer
-- Who sits where. It is kept in the note, since the game's encoder would spoil names in the state.
local heading = BOX.heading

function counted(number, noun)
  return number .. " " .. noun .. (number == 1 and "" or "s")
end

function say(message)
  broadcastToAll(message, NEWS)
end

-- Says what is to be done next, and leaves it on the screen.
function prompt(message)
  say(message)
  Notes.setNotes(heading .. "\n\n" .. message)
end

function queue(job)
  table.insert(state.jobs, job)
end

function is_busy()
  return #state.jobs > 0
end

local function work()
  local job = state.jobs[1]
  if (job.wait or 0) > 0 then
    job.wait = job.wait - TICK
    return
  end
  local answer = JOBS[job.name](job)
  if answer == AGAIN then job.steps = (job.steps or 0) + 1 end
  job.waited = answer == WAITING and (job.waited or 0) + TICK or 0
  if answer == DONE then
    table.remove(state.jobs, 1)
  elseif (job.steps or 0) > MOST_STEPS then
    state.jobs = {}
    say("The cards will not settle. Please finish this by hand.")
  end
end

function lost_thing()
  for name in pairs(BOX.guids) do
    if not thing(name) then return name .. " is gone from the table. Rewind to bring it back." end
  end
end

local function tick()
  if lost_thing() then return end
  forget_ended_glides()
  if is_busy() then work() end
  arrange_figures()
  if GAME.watch and not state.is_live then GAME.watch() end
end

local function new_state(playing)
  return { playing = playing, address = state and state.address, jobs = {}, glides = {} }
end

-- Returns a warning the first time, if a game would be lost or there is some other `risk`.
function needs_confirming(action, risk)
  risk = risk or state.has_begun and "That ends the game on the table."
  if not risk or to_confirm == action then
    to_confirm = nil
    return nil
  end
  to_confirm = action
  if timer then Wait.stop(timer) end
  timer = Wait.time(function() to_confirm, timer = nil, nil end, SECONDS_TO_CONFIRM)
  return risk .. " Press again if you mean it."
end

function ACTIONS.set_up(_, for_every_seat)
  local playing = {}
  for _, colour in ipairs(BOX.colours) do
    if for_every_seat or Player[colour].seated then table.insert(playing, colour) end
  end
  local refusal = GAME.seating_problem(playing)
  if refusal then return refusal .. " Or right-click to set up for every seat." end
  refusal = needs_confirming("set_up")
  if refusal then return refusal end
  state = new_state(playing)
  GAME.reset_pieces()
  GAME.begin()
end

local function box_up()
  state = new_state({ table.unpack(BOX.colours) })
  if not lost_thing() then GAME.reset_pieces() end
end

function ACTIONS.reset()
  local refusal = needs_confirming("reset")
  if refusal then return refusal end
  box_up()
  prompt(TAKE_SEATS)
end

-- After a match on a site.
function start_by_hand()
  heading = BOX.heading
  box_up()
  prompt(TAKE_SEATS)
end

local function add_button(button)
  local name = "press_" .. button.action
  _G[name] = function(_, presser, is_right_click)
    local refusal = state.is_live and IS_LIVE or lost_thing() or ACTIONS[button.action](presser, is_right_click)
    if refusal then broadcastToColor(refusal, presser, ADVICE) end
  end
  local tile = getObjectFromGUID(button.guid)
  if not tile then return end
  tile.createButton({
    click_function = name,
    function_owner = Global,
    label = button.label,
    tooltip = button.tooltip,
    position = { 0, 0.15, 0 },
    width = 3200,
    height = 800,
    font_size = 460,
    color = BOX.button_tint,
  })
end

-- On one tile, or else on all of them.
function add_buttons(guid)
  for _, button in ipairs(BOX.buttons) do
    if button.guid == (guid or button.guid) then add_button(button) end
  end
end

function onLoad(script_state)
  local is_read, saved = pcall(JSON.decode, script_state)
  if is_read and type(saved) == "table" and saved.jobs then
    state = saved
    finish_glides()
    -- Cards that were on their way to a hand have dropped, so it is counted again.
    if is_busy() then state.jobs[1].owed, state.jobs[1].wait = nil, 1.5 end
  else
    box_up()
  end
  local note = Notes.getNotes()
  local ends = string.find(note, "\n\n", 1, true)
  if ends then heading = string.sub(note, 1, ends - 1) end
  add_buttons()
  Wait.time(tick, TICK, -1)
  start_online()
end

function onSave()
  -- In a match, a glide could tell where a hidden piece is going.
  return JSON.encode(state.is_live and live_state(state.address) or state)
end
