-- Requests to the site. Each ends exactly once, with a reply whose `status` is 0 if none came.

local SECONDS_OF_PATIENCE, LONGEST_PAUSE = 15, 30
-- The game stands still while it reads JSON, and no answer that we read is this long.
local MOST_CHARACTERS = 12000

-- `call` has a `site` and a `path`, and perhaps a `token`, a `body` to post, and the seconds for
-- which the site may `hold` it.
function request(call, on_reply)
  local headers = { Accept = "application/json", ["Content-Type"] = "application/json" }
  if call.token then headers.Authorization = "Bearer " .. call.token end
  local has_ended, sent = false, nil
  -- The game sets no time limit of its own.
  local watchdog = Wait.time(function()
    has_ended = true
    sent.dispose()
    on_reply({ status = 0, text = "" })
  end, SECONDS_OF_PATIENCE + (call.hold or 0))
  local url, method = call.site .. "/api/v1/" .. call.path, call.body and "POST" or "GET"
  sent = WebRequest.custom(url, method, true, call.body or "", headers, function(response)
    if has_ended then return end
    Wait.stop(watchdog)
    if response.is_error then return on_reply({ status = 0, text = "" }) end
    on_reply({
      status = response.response_code,
      text = response.text or "",
      retry_after = tonumber(response.getResponseHeader("Retry-After") or ""),
    })
  end)
end

-- An empty table, if the reply is not JSON: it may be a proxy's page, or a hotel's.
function body_of(reply)
  if #reply.text > MOST_CHARACTERS then return {} end
  local is_read, body = pcall(JSON.decode, reply.text)
  return is_read and type(body) == "table" and body or {}
end

-- The site's `code` and `detail`, if it has refused and asking again would not help.
function refusal_in(reply)
  if reply.status < 400 or reply.status >= 500 or reply.status == 429 then return nil end
  local body = body_of(reply)
  return body.code and body.detail and body or nil
end

function pause_after(reply, failures)
  return reply.retry_after or math.min(2 ^ (failures - 1), LONGEST_PAUSE)
end
