-- Shuffling, dealing and tidying. The game destroys and makes piles as cards come and go, so each
-- step looks them up afresh, and waits until they have all come to rest.

local PILE_REACH, SECONDS_OF_PATIENCE = 1.4, 5

local function piles()
  local found = {}
  for _, object in ipairs(getObjects()) do
    if object.type == "Card" or object.type == "Deck" then table.insert(found, object) end
  end
  return found
end

local function when_still(step)
  return function(job)
    for _, pile in ipairs(piles()) do
      if pile.spawning or pile.held_by_color then return WAITING end
      -- One card that never settles must not hold up the game.
      if pile.isSmoothMoving() and (job.waited or 0) < SECONDS_OF_PATIENCE then return WAITING end
    end
    return step(job)
  end
end

-- The deck that most of a pile comes from; nil if its cards are not this game's.
function deck_of(pile)
  if pile.type == "Card" then return BOX.deck_of[pile.getName()] end
  local counts, most = {}, nil
  for _, card in ipairs(pile.getObjects()) do
    local deck = BOX.deck_of[card.name]
    if deck then
      counts[deck] = (counts[deck] or 0) + 1
      if not most or counts[deck] > counts[most] then most = deck end
    end
  end
  return most
end

local function place_of(deck, which, lift)
  return on_space(BOX.deck_mats[deck], which, nil, lift)
end

local function lies_on(pile, deck, which)
  return gap(pile.getPosition(), place_of(deck, which)) < PILE_REACH
end

local function piles_of(deck, test)
  local found = {}
  for _, pile in ipairs(piles()) do
    if deck_of(pile) == deck and test(pile) then table.insert(found, pile) end
  end
  return found
end

local function draw_pile(deck)
  return piles_of(deck, function(pile) return lies_on(pile, deck, "draw") end)[1]
end

local function holder_of(pile)
  for _, colour in ipairs(BOX.colours) do
    for _, held in ipairs(Player[colour].getHandObjects()) do
      if held == pile then return colour end
    end
  end
end

-- `from` is "anywhere", a seat's colour, or "table": all that is neither held nor still to draw.
local function is_from(pile, deck, from)
  if from == "anywhere" then return true end
  if from ~= "table" then return holder_of(pile) == from end
  return not holder_of(pile) and not lies_on(pile, deck, "draw")
end

function cards_held(colour)
  local count = 0
  for _, held in ipairs(Player[colour].getHandObjects()) do
    if held.type == "Card" then count = count + 1 end
  end
  return count
end

-- Takes cards that were dropped on the wrong pile to their own discards, one at a time.
JOBS.unmix = when_still(function()
  for _, pile in ipairs(piles()) do
    local most = deck_of(pile)
    for _, card in ipairs(pile.type == "Deck" and pile.getObjects() or {}) do
      local deck = BOX.deck_of[card.name]
      if deck and deck ~= most then
        -- Beside its pile, in case that is the very pile that it came from.
        local beside = place_of(deck, "discard", 1)
        beside.x = beside.x + 3
        pile.takeObject({ index = card.index, position = beside, rotation = turned(0), smooth = false })
        return AGAIN
      end
    end
  end
  return DONE
end)

JOBS.stack = when_still(function(job)
  local deck, facing = job.deck, turned(0, job.onto == "draw")
  local strays = piles_of(deck, function(pile)
    return not lies_on(pile, deck, job.onto) and is_from(pile, deck, job.from)
  end)
  local stacked = piles_of(deck, function(pile) return lies_on(pile, deck, job.onto) end)
  for _, pile in ipairs(stacked) do
    pile.setRotation(facing)
  end
  for number, pile in ipairs(strays) do
    pile.setRotation(facing)
    -- Not smoothly: a hand pulls back a card that leaves it slowly.
    pile.setPosition(place_of(deck, job.onto, 1 + 0.3 * number))
  end
  if #strays > 0 then return AGAIN end
  if #stacked < 2 then return DONE end
  group(stacked)
  return AGAIN
end)

JOBS.shuffle = when_still(function(job)
  local pile = draw_pile(job.deck)
  if pile and pile.type == "Deck" then pile.shuffle() end
  return DONE
end)

local function reshuffle(deck)
  if #piles_of(deck, function(pile) return is_from(pile, deck, "table") end) == 0 then
    say("There are no more " .. deck .. " cards to draw.")
    return DONE
  end
  say("The " .. deck .. " discards are shuffled into a new deck.")
  table.insert(state.jobs, 1, { name = "stack", deck = deck, from = "table", onto = "draw" })
  table.insert(state.jobs, 2, { name = "shuffle", deck = deck })
  return AGAIN
end

JOBS.draw = when_still(function(job)
  -- Counted once, so that a card played while the rest arrive is not replaced.
  job.owed = job.owed or job.size - cards_held(job.colour)
  if job.owed <= 0 then return DONE end
  local pile = draw_pile(job.deck)
  if not pile then return reshuffle(job.deck) end
  -- A deck's last card becomes an object of its own, and is dealt at the next step.
  local count = math.min(job.owed, math.max(1, pile.getQuantity() - 1))
  pile.deal(count, job.colour)
  job.owed, job.wait = job.owed - count, 0.75
  return AGAIN
end)

function gather_and_shuffle()
  queue({ name = "unmix" })
  for _, deck in ipairs(BOX.deck_names) do
    queue({ name = "stack", deck = deck, from = "anywhere", onto = "draw" })
    queue({ name = "shuffle", deck = deck })
  end
end
