-- Following a match. `link` is nil unless the table follows one, or is trying to.
--
-- Only `state` is ever saved, so tokens and hands stay in `link`. One poll is under way at a time,
-- and the next begins when its answer has been acted out.

local LONGEST_HOLD, SECONDS_BETWEEN_POLLS = 20, 2
local poll

function match_path(route)
  return "matches/" .. link.match .. "/" .. route
end

-- Wraps a function so that it does nothing once the table has left this match.
function while_linked(step)
  local began_with = link
  return function(...)
    if link == began_with then return step(...) end
  end
end

local function stop(problem)
  link.problem, link.is_polling = problem, false
  refresh()
end

local function misfit(update)
  local why = update.game_name ~= BOX.game and "is a game of " .. update.game_name
    or update.board ~= BOX.board and "is on another board"
    or #update.colours > #BOX.colours and "has more seats than this table"
  return why and "That match " .. why .. ". Load its own table, from " .. link.site .. "/" .. match_path("exports/")
end

local function take(update)
  local problem = misfit(update)
  if problem then
    link.pairings, link.tokens = {}, {}
    return stop(problem)
  end
  if not link.update then go_live() end
  if not (update.has_more or update.is_over) then ask_for_seats() end
  act_out(update, function()
    if not update.is_over then return poll() end
    link.pairings, link.tokens = {}, {}
    stop(nil)
  end)
end

local function refused(refusal, token)
  if not token then
    return stop("That match is private, or is not on this site. Pair a seat to follow a private match.")
  end
  table.remove(link.tokens, index_of(link.tokens, token))
  end_pairing(token, refusal)
  poll()
end

local function failed(reply, hold)
  link.failures = link.failures + 1
  -- Something on the way may cut long polls short, so hold the next for less.
  if hold > 0 and reply.status ~= 429 then link.hold = math.floor(hold / 2) end
  if hold == 0 then link.problem = "Cannot reach " .. link.site .. ". Trying again." end
  refresh()
  Wait.time(while_linked(poll), pause_after(reply, link.failures))
end

function poll()
  local token, began = link.tokens[1], Time.time
  local hold = link.update and link.failures == 0 and link.hold or 0
  local path = match_path("tabletop/?after=" .. link.version .. "&wait=" .. hold)
  link.is_polling = true
  request({ site = link.site, path = path, token = token, hold = hold }, while_linked(function(reply)
    local refusal, update = refusal_in(reply), reply.status == 200 and body_of(reply) or {}
    -- A seat may have been paired since this request left.
    if refusal and not token and link.tokens[1] then return poll() end
    if refusal then return refused(refusal, token) end
    if reply.status ~= 204 and not update.layout then return failed(reply, hold) end
    link.failures, link.problem = 0, nil
    if update.layout then return take(update) end
    ask_for_seats()
    refresh()
    Wait.time(while_linked(poll), math.max(0.1, began + SECONDS_BETWEEN_POLLS - Time.time))
  end))
end

-- With a token, the match may be a private one.
function follow(site, match, token)
  if not (link and link.site == site and link.match == match) then
    link = { site = site, match = match, version = 0, failures = 0, hold = LONGEST_HOLD, tokens = {}, pairings = {} }
  end
  if token then table.insert(link.tokens, token) end
  if not link.is_polling then
    link.version, link.problem = 0, nil
    poll()
  end
  refresh()
end

function leave_match()
  link, codes = nil, {}
  if state.is_live then
    put_back_the_box()
    start_by_hand()
  end
  refresh()
end
