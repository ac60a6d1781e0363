-- The cards of a match. They are made afresh whenever a pile or a hand changes, and a card that
-- this table may not know is a blank, so no face is here to be peeked at.

local HELD_PITCH, PILE_LIFT, REACH = 2.4, 0.5, 7
local EVERYONE = { "White", "Brown", "Red", "Orange", "Yellow", "Green", "Teal", "Blue", "Purple", "Pink", "Grey" }
-- By the name of a hand or a pile: its `contents` as one text, its `objects` and its `position`.
local laid = {}

function is_our_pile(object)
  return (object.type == "Card" or object.type == "Deck") and deck_of(object) ~= nil
end

function everyone_but(colour)
  local others = { table.unpack(EVERYONE) }
  table.remove(others, index_of(others, colour))
  return others
end

local function repeated(name, count, names)
  for _ = 1, count do
    table.insert(names, name)
  end
  return names
end

local function spawn(json, position, rotation)
  return spawnObjectJSON({ json = json, position = position, rotation = rotation })
end

local function spawn_pile(deck, names, position, rotation)
  if #names == 0 then return {} end
  if #names == 1 then return { spawn(BOX.cards[names[1]].json, position, rotation) } end
  local ids, cards = {}, {}
  for index, name in ipairs(names) do
    ids[index], cards[index] = BOX.cards[name].id, BOX.cards[name].json
  end
  local contents = '"DeckIDs":[' .. table.concat(ids, ",") .. '],"ContainedObjects":[' .. table.concat(cards, ",") .. "]}"
  return { spawn(BOX.decks[deck].opening .. contents, position, rotation) }
end

local function spawn_hand(colour, zone, names)
  local cards = {}
  for index, name in ipairs(names) do
    local across = HELD_PITCH * (index - (#names + 1) / 2)
    local position = { zone.position.x + across, zone.position.y - 1.9, zone.position.z }
    cards[index] = spawn(BOX.cards[name].json, position, turned(zone.rotation.y))
    -- The hand hides it too, but not in the moment before it has noticed the card.
    cards[index].setHiddenFrom(everyone_but(colour))
  end
  return cards
end

local function is_intact(group)
  for _, object in ipairs(group.objects) do
    if object.isDestroyed() then return false end
    if not object.spawning then
      if gap(object.getPosition(), group.position) > group.reach then return false end
      -- The game asks no leave to draw by a number key, or to deal from a menu.
      if object.type == "Deck" and object.getQuantity() ~= #group.names then return false end
    end
  end
  return true
end

local function discards(deck)
  local names = {}
  for _, face in ipairs(BOX.decks[deck.name].faces) do
    if face.name ~= link.last_card then repeated(face.name, deck.discard[face.name] or 0, names) end
  end
  -- A pile that lies face up shows its last card.
  return repeated(link.last_card, deck.discard[link.last_card or ""] or 0, names)
end

local function on_pile(deck, which)
  return on_space(BOX.deck_mats[deck], which, nil, PILE_LIFT)
end

-- Every hand and pile that there should be, each with a function that makes it.
local function wanted_groups()
  local groups = {}
  for _, deck in ipairs(link and link.update and link.update.decks or {}) do
    local blank = BOX.decks[deck.name].blank
    for which, names in pairs({ draw = repeated(blank, deck.draw, {}), discard = discards(deck) }) do
      local position = on_pile(deck.name, which)
      local function make() return spawn_pile(deck.name, names, position, turned(0, which == "draw")) end
      groups[deck.name .. " " .. which] = { names = names, position = position, reach = 1, make = make }
    end
    for colour, size in pairs(deck.hands) do
      local names, zone = secrets_of(colour).hand or repeated(blank, size, {}), Player[colour].getHandTransform()
      local function make() return spawn_hand(colour, zone, names) end
      -- A host may have deleted the zone of a seat that nobody here takes.
      if zone then groups[colour] = { names = names, position = zone.position, reach = REACH, make = make } end
    end
  end
  return groups
end

function lay_out_cards()
  local wanted, kept = wanted_groups(), {}
  for key, group in pairs(wanted) do
    group.contents = table.concat(group.names, ",")
    if laid[key] and laid[key].contents == group.contents and is_intact(laid[key]) then
      group.objects = laid[key].objects
      for _, object in ipairs(group.objects) do
        table.insert(kept, object)
      end
    end
  end
  for _, object in ipairs(getObjects()) do
    if not object.isDestroyed() and not index_of(kept, object) and is_our_pile(object) then object.destruct() end
  end
  for _, group in pairs(wanted) do
    group.objects = group.objects or group.make()
  end
  laid = wanted
end

-- Whole decks again, for play by hand.
function restore_decks()
  lay_out_cards()
  for name, deck in pairs(BOX.decks) do
    local names = {}
    for _, face in ipairs(deck.faces) do
      repeated(face.name, face.count, names)
    end
    spawn_pile(name, names, on_pile(name, "draw"), turned(0, true))
  end
end
