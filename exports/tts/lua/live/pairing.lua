-- Pairing a seat: the table shows a short code, and is given a token once a player approves it.
--
-- `codes` holds those that wait, by the Steam id of whoever asked.

codes = {}
local SLOWER = 5

-- Where someone sits, preferring one colour: at a shared computer, every seat has the same id.
function colour_of(owner, preferred)
  if preferred and Player[preferred].steam_id == owner then return preferred end
  for _, colour in ipairs(BOX.colours) do
    if Player[colour].steam_id == owner then return colour end
  end
end

local function forget(code, message)
  codes[code.owner] = nil
  if message then tell(colour_of(code.owner), message) end
  refresh()
end

local function approved(code, answer)
  if is_paired() and link.match ~= answer.match then
    return forget(code, "That seat is in another match than the one at this table.")
  end
  forget(code)
  follow(code.site, answer.match, answer.token)
  add_pairing(code.owner, answer.token)
end

local function ask_for_token(code)
  if codes[code.owner] ~= code then return end
  if Time.time > code.ends then return forget(code, "Your code has run out. Press Pair my seat for another.") end
  local body = JSON.encode({ device_code = code.device_code })
  request({ site = code.site, path = "pairings/token/", body = body }, function(reply)
    if codes[code.owner] ~= code then return end
    local refusal, answer = refusal_in(reply), reply.status == 200 and body_of(reply) or {}
    if answer.token then return approved(code, answer) end
    if refusal and refusal.code == "slow_down" then
      code.interval = code.interval + SLOWER
    elseif refusal and refusal.code ~= "authorization_pending" then
      return forget(code, refusal.detail)
    end
    Wait.time(function() ask_for_token(code) end, reply.retry_after or code.interval)
  end)
end

local function ask_for_code(code)
  -- By this token the site knows who is at the table already.
  local token = is_paired() and link.pairings[1].token or nil
  request({ site = code.site, path = "pairings/", token = token, body = "{}" }, function(reply)
    if codes[code.owner] ~= code then return end
    local answer = body_of(reply)
    if token and reply.status == 401 and refusal_in(reply) then
      end_pairing(token, answer)
      return ask_for_code(code)
    end
    if not answer.user_code then
      return forget(code, answer.detail or "No Spyhop site answered at " .. code.site .. ".")
    end
    code.device_code, code.user_code, code.page = answer.device_code, answer.user_code, answer.verification_uri
    code.interval, code.ends = answer.interval, Time.time + answer.expires_in
    refresh()
    Wait.time(function() ask_for_token(code) end, code.interval)
  end)
end

-- Returns a refusal, if there is one.
function begin_pairing(player, site)
  if not index_of(BOX.colours, player.color) then return "Take one of the game's seats first." end
  if state.has_begun and not player.admin and not link then
    return "That would end the game on the table, so the host must pair or watch first."
  end
  -- Two first seats that paired at once would be strangers to each other at the site.
  for owner in pairs(is_paired() and {} or codes) do
    local colour = colour_of(owner)
    if colour and owner ~= player.steam_id and not player.admin then
      return "Wait until " .. colour .. " has paired."
    end
  end
  if not is_paired() then codes = {} end
  codes[player.steam_id] = { owner = player.steam_id, site = is_paired() and link.site or site }
  ask_for_code(codes[player.steam_id])
  refresh()
end
