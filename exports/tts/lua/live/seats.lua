-- Paired seats. A pairing has a `token`, the Steam id of its `owner`, and its `seat` as the site
-- last gave it. It belongs to that person, and not to whoever sits in its colour.

function is_paired()
  return link ~= nil and #link.pairings > 0
end

function pairings()
  return link and link.pairings or {}
end

-- Whether the table has caught up with the seat, which has no move on its way.
function can_choose(pairing)
  return pairing.seat.version == link.version and not link.is_acting and not is_sending(pairing)
end

-- The pairing whose panel a colour is shown: its own, unless its player is awaited in another.
function pairing_at(colour)
  local found
  for _, pairing in ipairs(pairings()) do
    if colour_of(pairing.owner, pairing.seat.colour) == colour then
      if pairing.seat.is_awaited then return pairing end
      if not found or pairing.seat.colour == colour then found = pairing end
    end
  end
  return found
end

-- A colour's secrets are put on the table only while their owner sits there.
function secrets_of(colour)
  for _, pairing in ipairs(pairings()) do
    if pairing.seat.colour == colour and Player[colour].steam_id == pairing.owner then return pairing.seat end
  end
  return {}
end

function end_pairing(token, refusal)
  for index, pairing in ipairs(pairings()) do
    if pairing.token == token then
      table.remove(link.pairings, index)
      local why = refusal.code == "authentication_failed" and "Your pairing has ended." or refusal.detail
      tell(colour_of(pairing.owner, pairing.seat.colour), why .. " To play on here, press Pair my seat.")
      return refresh()
    end
  end
end

local function take_seat(pairing, seat)
  local earlier = pairing.seat
  pairing.picked, pairing.page = nil, nil
  pairing.seat, pairing.ends = seat, seat.seconds_left and Time.time + seat.seconds_left
  if not index_of(BOX.colours, seat.colour) then seat.colour = nil end
  local colour = colour_of(pairing.owner, seat.colour)
  -- Once, and never out of another seat of their own.
  if colour and seat.colour and not earlier.colour and not Player[seat.colour].seated and not secrets_of(colour).colour then
    Player[colour].changeColor(seat.colour)
  end
  refresh()
end

local function ask_for_seat(pairing, failures)
  local path = match_path("tabletop/seat/?after=" .. pairing.seat.version)
  pairing.is_asking = true
  request({ site = link.site, path = path, token = pairing.token }, while_linked(function(reply)
    if not index_of(link.pairings, pairing) then return end
    local refusal, seat = refusal_in(reply), reply.status == 200 and body_of(reply) or {}
    if refusal then return end_pairing(pairing.token, refusal) end
    if reply.status ~= 204 and not seat.version then
      local again = while_linked(function() ask_for_seat(pairing, failures + 1) end)
      return Wait.time(again, pause_after(reply, failures + 1))
    end
    if seat.version then take_seat(pairing, seat) end
    pairing.is_asking = false
    -- The match may have moved on since this request left.
    if pairing.is_outdated then
      pairing.is_outdated = false
      ask_for_seat(pairing, 0)
    end
  end))
end

-- Even when nothing has happened, since that is how the table learns of a revoked pairing.
function ask_for_seats()
  for _, pairing in ipairs(link.pairings) do
    if pairing.is_asking then pairing.is_outdated = true else ask_for_seat(pairing, 0) end
  end
end

function add_pairing(owner, token)
  local pairing = { owner = owner, token = token, seat = { version = 0 } }
  table.insert(link.pairings, pairing)
  ask_for_seat(pairing, 0)
  refresh()
end
