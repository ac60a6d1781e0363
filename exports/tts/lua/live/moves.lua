-- Sending a seat's move. The site decides whether it stands.

local MOST_TRIES = 5

-- From the sending of a move until the table has heard what came of it.
function is_sending(pairing)
  local sent = pairing.sent
  return sent ~= nil and not (sent.is_played and link.version > sent.version)
end

-- Whether a piece lies where it was dropped for a move, and is to be left there for now.
function is_dropped(name)
  for _, pairing in ipairs(pairings()) do
    if is_sending(pairing) and pairing.sent.piece == name then return true end
  end
  return false
end

local function take_back(pairing, why)
  local piece = pairing.sent.piece
  pairing.sent = nil
  if piece then put_back(piece) end
  if why then tell(colour_of(pairing.owner, pairing.seat.colour), why) end
  refresh()
end

-- The same decision and move are played only once, so it is safe to send them again.
local function post(pairing, body, tries)
  local call = { site = link.site, path = match_path("moves/"), token = pairing.token, body = body }
  request(call, while_linked(function(reply)
    local refusal = refusal_in(reply)
    if reply.status == 200 then
      pairing.sent.is_played = true
      refresh()
    elseif refusal and reply.status == 401 then
      take_back(pairing)
      end_pairing(pairing.token, refusal)
    elseif refusal then
      take_back(pairing, refusal.code == "stale_decision" and "The match has moved on. Choose again." or refusal.detail)
    elseif tries == MOST_TRIES then
      take_back(pairing, "The site did not answer. If your move is not shown once it does, make it again.")
    else
      Wait.time(while_linked(function() post(pairing, body, tries + 1) end), pause_after(reply, tries))
    end
  end))
end

-- `piece` is the one that was dropped, if any was.
function send_move(pairing, move, piece)
  pairing.sent, pairing.picked, pairing.page = { version = link.version, piece = piece }, nil, nil
  post(pairing, JSON.encode({ moves = { move }, decision = pairing.seat.decision }), 1)
  refresh()
end
