-- Moving by hand in a match. Everyone sees it, so only choices that the site marks as drops count.

local function drops_of(pairing)
  local found = {}
  for _, choice in ipairs(pairing and can_choose(pairing) and pairing.seat.choices or {}) do
    if choice.is_drop then table.insert(found, choice) end
  end
  return found
end

local function mover_of(name, colour)
  for _, pairing in ipairs(pairings()) do
    if pairing.seat.piece == name and Player[colour].steam_id == pairing.owner then return pairing end
  end
end

-- The move that a drop asks for, or else why it is none.
local function move_to(space, drops)
  local listed, unlisted = {}, nil
  for _, choice in ipairs(drops) do
    if choice.space == space then table.insert(listed, choice.move) end
    if index_of(choice.spaces or {}, space) then table.insert(listed, choice.move .. space) end
    -- The site will say why it cannot go there.
    if choice.spaces then unlisted = choice.move .. space end
  end
  if #listed > 1 then return nil, "More than one move ends there. Choose in your panel." end
  return listed[1] or unlisted, "No move ends there. Drop it on a ring, or choose in your panel."
end

-- These words are the same whatever the seat holds.
local function why_no_drops(pairing)
  if not pairing then return "That is not your piece. Pair your seat to move yours." end
  if not can_choose(pairing) then return "One moment: the table is catching up with the match." end
  return pairing.seat.is_awaited and "Make this choice in your panel." or "It is not your turn."
end

function onObjectPickUp(colour, object)
  local pairing, spaces = mover_of(object.getName(), colour), {}
  for _, choice in ipairs(drops_of(pairing)) do
    for _, space in ipairs(choice.spaces or { choice.space }) do
      if space ~= pairing.seat.at then table.insert(spaces, space) end
    end
  end
  if #spaces > 0 then draw_rings(spaces) end
end

local function ask_for_move(name, colour, space)
  local pairing = mover_of(name, colour)
  local drops = drops_of(pairing)
  -- Putting a piece back is no move.
  if pairing and space and space == pairing.seat.at then return nil end
  if #drops == 0 then return why_no_drops(pairing) end
  if not space then return "That is not a space." end
  local move, refusal = move_to(space, drops)
  if not move then return refusal end
  send_move(pairing, move, name)
end

function onObjectDrop(colour, object)
  local name = object.getName()
  if not (state.is_live and is_our_part(object) and has_place(name)) then return end
  draw_rings({})
  state.glides[name] = nil
  local refusal = ask_for_move(name, colour, space_under(name, "Board", BOX.drop_reach))
  if refusal then tell(colour, refusal) end
  put_back(name)
end

-- In a match, a player may lift their own piece, and do nothing else to what belongs to the game.
function onPlayerAction(player, action, targets)
  if not state.is_live or action == Player.Action.Select then return true end
  for _, object in ipairs(targets) do
    local name = object.getName()
    if is_our_pile(object) then
      tell(player.color, "Play cards from your panel.")
      return false
    elseif is_our_part(object) and not mover_of(name, player.color) then
      tell(player.color, "The site moves that. Once you have paired, lift your own piece by its base.")
      return false
    elseif is_our_part(object) and action ~= Player.Action.PickUp then
      return false
    end
  end
  return true
end

function tryObjectEnterContainer(_, object)
  return not (state.is_live and (is_our_pile(object) or is_our_part(object)))
end
