-- Acting out what has happened, one step after another.

local SECONDS_TO_READ, SECONDS_OF_PATIENCE = 0.6, 3

local function when_still(name, next_step)
  local function is_still()
    return not (name and can_glide(name) and thing(name).isSmoothMoving())
  end
  next_step = while_linked(next_step)
  Wait.condition(next_step, is_still, SECONDS_OF_PATIENCE, next_step)
end

local function travel(step, index, arrive)
  local space = (step.via or {})[index]
  -- Whoever dropped it has shown the way already.
  if not space or not can_glide(step.piece) or is_dropped(step.piece) then return arrive() end
  glide(step.piece, on_space("Board", space))
  arrange_figures()
  when_still(step.piece, function() travel(step, index + 1, arrive) end)
end

local function act(step, done)
  if step.text then say(plain(step.text)) end
  if step.card then link.last_card = step.card end
  if step.piece and thing(step.piece) then thing(step.piece).highlightOn(GLOW, 1.5) end
  travel(step, 1, function()
    lay_out(step.changes or {})
    when_still(step.piece, function() Wait.time(while_linked(done), SECONDS_TO_READ) end)
  end)
end

local function finish(update)
  local is_first = not link.update
  link.update, link.version, link.is_acting = update, update.version, false
  if is_first then lay_out_afresh(update.layout) else lay_out(update.layout) end
  local status = table.concat(update.status, "\n")
  Notes.setNotes("[b]" .. BOX.game .. "[/b]\n" .. plain(table.concat(update.seats, "\n") .. "\n\n" .. status))
  refresh()
end

function act_out(update, done)
  local function from(index)
    local step = update.steps[index]
    if not step then
      finish(update)
      return done()
    end
    act(step, function() from(index + 1) end)
  end
  link.is_acting = true
  refresh()
  from(1)
end
