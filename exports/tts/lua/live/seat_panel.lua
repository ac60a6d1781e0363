-- The panel that one colour sees: its code while it pairs, and then its hand and its choices.

local SIZES = BOX.seat_panel
local SECONDS_OF_A_DOUBLE_CLICK = 0.3
-- By colour: what each of its buttons does, and when one was last pressed.
local presses, pressed_at = {}, {}

local function turn_page(pairing, page)
  return function()
    pairing.page = page
    refresh()
  end
end

local function pick(pairing, index)
  return function()
    pairing.picked, pairing.page = index, nil
    refresh()
  end
end

local function sender(pairing, move)
  return function() send_move(pairing, move) end
end

local function choice_buttons(pairing)
  local buttons = {}
  for index, choice in ipairs(pairing.seat.choices or {}) do
    local spaces = choice.spaces or { "" }
    buttons[index] = #spaces > 1 and { choice.label .. "...", pick(pairing, index) }
      or { choice.label .. spaces[1], sender(pairing, choice.move .. spaces[1]) }
  end
  return buttons
end

local function space_buttons(pairing, choice)
  local buttons = {}
  for index, space in ipairs(choice.spaces) do
    buttons[index] = { space, sender(pairing, choice.move .. space) }
  end
  return buttons
end

local function buttons_for(pairing, choice)
  local all = choice and space_buttons(pairing, choice) or choice_buttons(pairing)
  local room, page = SIZES.buttons - 2, pairing.page or 0
  local buttons = { table.unpack(all, page * room + 1, math.min(#all, (page + 1) * room)) }
  if #all > room then table.insert(buttons, { "More", turn_page(pairing, (page + 1) % math.ceil(#all / room)) }) end
  if choice then table.insert(buttons, { "Back", pick(pairing, nil) }) end
  return buttons
end

local function time_left(pairing)
  local seconds = math.max(0, math.floor(pairing.ends - Time.time))
  if seconds < 120 then return counted(seconds, "second") end
  if seconds < 7200 then return counted(math.floor(seconds / 60), "minute") end
  return counted(math.floor(seconds / 3600), "hour")
end

local function about_seat(pairing, colour, choice)
  local seat, lines = pairing.seat, {}
  if not seat.role then return "Your seat is paired", "The match has not begun." end
  if seat.hand then table.insert(lines, "Your cards: " .. table.concat(seat.hand, ", ") .. ".") end
  if seat.hand and seat.colour and seat.colour ~= colour then table.insert(lines, "Sit as " .. seat.colour .. " to hold them.") end
  if is_sending(pairing) then
    table.insert(lines, "Sending your move.")
  elseif can_choose(pairing) then
    table.insert(lines, choice and choice.label .. "which space?" or seat.prompt or "It is not your turn.")
  end
  if pairing.ends then table.insert(lines, "You have " .. time_left(pairing) .. " left.") end
  return seat.role .. (seat.is_awaited and can_choose(pairing) and ": your turn" or ""), table.concat(lines, "\n")
end

local function about_code(code)
  if not code.user_code then return "Pairing", "Asking " .. code.site .. " for a code." end
  return code.user_code, "Enter this code on your match's page, or at " .. code.page
end

local function show_buttons(colour, buttons, columns)
  presses[colour] = buttons
  for index = 1, SIZES.buttons do
    show(colour .. "_" .. index, "active", buttons[index] ~= nil)
    -- Emptied as well as hidden, since a hidden element may still reach other machines.
    show(colour .. "_" .. index, "text", buttons[index] and plain(buttons[index][1]) or "")
  end
  show(colour .. "_grid", "cellSize", SIZES.width / columns - SIZES.spacing .. " " .. SIZES.row - SIZES.spacing)
  show(colour, "height", SIZES.text_height + SIZES.row * math.ceil(#buttons / columns))
end

function show_seat_panel(colour)
  local code, pairing = codes[Player[colour].steam_id or ""], pairing_at(colour)
  local heading, text, buttons, choice = "", "", {}, nil
  if code then
    heading, text = about_code(code)
  elseif pairing then
    choice = pairing.picked and pairing.seat.choices[pairing.picked]
    heading, text = about_seat(pairing, colour, choice)
    if can_choose(pairing) then buttons = buttons_for(pairing, choice) end
  end
  show(colour, "active", heading ~= "")
  show(colour .. "_heading", "text", plain(heading))
  show(colour .. "_text", "text", plain(text))
  show_buttons(colour, buttons, choice and SIZES.space_columns or SIZES.choice_columns)
end

function on_seat_button(player, _, id)
  local colour, index = string.match(id, "^(%a+)_(%d+)$")
  -- The second of two clicks would land on whatever button had taken the first one's place.
  local is_double = pressed_at[colour] and Time.time < pressed_at[colour] + SECONDS_OF_A_DOUBLE_CLICK
  if player.color ~= colour or is_double then return end
  pressed_at[colour] = Time.time
  -- The seat may have changed hands since its panel was drawn.
  show_seat_panel(colour)
  local button = presses[colour][tonumber(index)]
  if button then button[2]() end
end
