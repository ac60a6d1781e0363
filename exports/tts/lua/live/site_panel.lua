-- The panel that everyone sees: the site, the match, and how the link to it stands.

local typed, shown = { site = "", match = "" }, {}
local is_open = false

-- Each change is sent to every player's machine, so none is made twice.
function show(id, attribute, value)
  local key, text = id .. " " .. attribute, tostring(value)
  if (shown[key] or UI.getAttribute(id, attribute) or "") ~= text then UI.setAttribute(id, attribute, text) end
  shown[key] = text
end

local function status()
  if not link then return "Play a match on a Spyhop site from this table, or watch one." end
  if link.problem then return link.problem end
  if not link.update then return "Looking for match " .. link.match .. "." end
  if link.update.is_over then return "Match " .. link.match .. " is over." end
  return lost_thing() or (is_paired() and "Playing" or "Watching") .. " match " .. link.match .. "."
end

function show_site_panel()
  show("online", "active", is_open)
  show("toggle", "text", is_open and "Hide" or "Play online")
  show("status", "text", plain(status()))
  show("leave", "active", link ~= nil)
end

function fill_site_panel(address)
  typed, is_open = { site = address.site or "", match = address.match or "" }, is_open or link ~= nil
  show("site", "text", typed.site)
  show("match", "text", typed.match)
end

function on_toggle()
  is_open = not is_open
  refresh()
end

-- Requests leave from the host's machine, so a guest may not say where they go.
function on_typed(player, value, id)
  if player.admin then typed[id] = value end
end

local NO_SITE = "The host must first type the site's address, such as https://games.example.org."

local function watch(player)
  local site, match = read_address(typed.site, typed.match)
  if not player.admin then return "Only the host can choose the match." end
  if is_paired() then return "Seats are paired here. Press Play by hand first, which unpairs them." end
  if not site then return NO_SITE end
  if not match then return "Type the match's id, or paste the address of its page." end
  local refusal = needs_confirming("watch")
  if refusal then return refusal end
  follow(site, match)
end

local function pair(player)
  local site = read_address(typed.site, typed.match)
  if not (site or is_paired()) then return NO_SITE end
  return begin_pairing(player, site)
end

local function leave(player)
  if not player.admin then return "Only the host can leave the match." end
  local refusal = needs_confirming("leave", is_paired() and "That unpairs every seat.")
  if refusal then return refusal end
  leave_match()
end

function on_site_button(player, _, id)
  local refusal = ({ watch = watch, pair = pair, leave = leave })[id](player)
  if refusal then player.broadcast(plain(refusal), ADVICE) end
end
