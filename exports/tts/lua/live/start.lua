-- Bringing the table into line with what the script knows, at a load and whenever that changes.

local SECONDS_BETWEEN_LOOKS = 1

function refresh()
  if state.is_live then
    lay_out_cards()
    lay_out_secrets()
  end
  if UI.loading then return end
  show_site_panel()
  for _, colour in ipairs(BOX.colours) do
    show_seat_panel(colour)
  end
end

-- All that is saved of a match: the site's address, and the match's id.
function live_state(address)
  return { address = address, is_live = true, jobs = {}, glides = {} }
end

function go_live()
  state = live_state({ site = link.site, match = link.match })
  reset_private_pieces(true)
  -- They may name the players of the match that this save was made from.
  for _, figure in ipairs(BOX.figures) do
    if thing(figure.name) then thing(figure.name).setDescription("") end
  end
end

function put_back_the_box()
  draw_rings({})
  reset_private_pieces(false)
  restore_fixtures()
  restore_decks()
end

local function look()
  if not link then return end
  if link.update and not link.is_acting then tidy_up() end
  refresh()
end

function onPlayerChangeColor()
  if state then refresh() end
end

function start_online()
  if state.is_live then
    draw_rings({})
    reset_private_pieces(true)
    follow(state.address.site, state.address.match)
  end
  Wait.condition(function()
    fill_site_panel(state.address or {})
    refresh()
  end, function() return not UI.loading end)
  Wait.time(look, SECONDS_BETWEEN_LOOKS, -1)
end
