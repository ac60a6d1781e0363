-- Buttons, the queue of jobs, and saving. All that must outlast a save or a rewind is in `state`.
--
-- A title fills in ACTIONS, each of which may return a refusal for whoever pressed it, and GAME:
-- seating_problem(playing), reset_pieces(), begin() and perhaps watch().

ACTIONS, GAME, JOBS = {}, {}, {}
-- What a job answers. It is asked at each tick until it is done, and is told its `steps` so far and
-- how many seconds it has `waited`.
DONE, AGAIN, WAITING = "done", "again", "waiting"
BUSY = "One moment: the table is still busy."

local TICK, MOST_STEPS, SECONDS_TO_CONFIRM = 0.25, 100, 5
local NEWS, REFUSAL = { 1, 1, 1 }, { 1, 0.7, 0.3 }
local to_confirm, timer

function counted(number, noun)
  return number .. " " .. noun .. (number == 1 and "" or "s")
end

function say(message)
  broadcastToAll(message, NEWS)
end

-- Says what is to be done next, and leaves it on the screen.
function prompt(message)
  say(message)
  Notes.setNotes(state.heading .. "\n\n" .. message)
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

local function lost_thing()
  for name in pairs(BOX.guids) do
    if not thing(name) then return name .. " is gone from the table. Rewind to bring it back." end
  end
end

local function tick()
  if lost_thing() then return end
  forget_ended_glides()
  if is_busy() then work() end
  arrange_figures()
  if GAME.watch then GAME.watch() end
end

local function new_state(playing)
  return { playing = playing, heading = state and state.heading or "", jobs = {}, glides = {} }
end

local function needs_confirming(action)
  if not state.has_begun or to_confirm == action then
    to_confirm = nil
    return nil
  end
  to_confirm = action
  if timer then Wait.stop(timer) end
  timer = Wait.time(function() to_confirm, timer = nil, nil end, SECONDS_TO_CONFIRM)
  return "That ends the game on the table. Press again if you mean it."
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

function ACTIONS.reset()
  local refusal = needs_confirming("reset")
  if refusal then return refusal end
  state = new_state({ table.unpack(BOX.colours) })
  GAME.reset_pieces()
  prompt("Take your seats, and press Set up.")
end

local function add_button(button)
  local name = "press_" .. button.action
  _G[name] = function(_, presser, is_right_click)
    local refusal = lost_thing() or ACTIONS[button.action](presser, is_right_click)
    if refusal then broadcastToColor(refusal, presser, REFUSAL) end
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

function onLoad(script_state)
  local is_read, saved = pcall(JSON.decode, script_state)
  if is_read and type(saved) == "table" and saved.jobs then
    state = saved
    finish_glides()
    -- Cards that were on their way to a hand have dropped, so it is counted again.
    if is_busy() then state.jobs[1].owed, state.jobs[1].wait = nil, 1.5 end
  else
    state = new_state({ table.unpack(BOX.colours) })
    if not lost_thing() then GAME.reset_pieces() end
  end
  for _, button in ipairs(BOX.buttons) do
    add_button(button)
  end
  Wait.time(tick, TICK, -1)
end

function onSave()
  return JSON.encode(state)
end
