-- Reading the address of a site, and the id of a match, as people type or paste them.

local ALLOWED = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~:/?#=&%[]"

-- Without its spaces; nil if it holds anything that an address cannot.
local function cleaned(typed)
  local kept = {}
  for index = 1, #typed do
    local character = string.sub(typed, index, index)
    if string.find(ALLOWED, character, 1, true) then
      table.insert(kept, character)
    elseif not string.find(" \t\r\n", character, 1, true) then
      return nil
    end
  end
  return string.match(table.concat(kept), "^[^?#]*")
end

-- The site, and the match's id too if this is a link to a match. Nil if it is no address.
function read_link(typed)
  local text = cleaned(typed) or ""
  local scheme, rest = string.match(text, "^(%a+)://(.*)$")
  local host, path = string.match(rest or text, "^([^/]+)(.*)$")
  if not host then return nil end
  host = string.lower(host)
  local name = string.gsub(host, ":%d+$", "")
  local is_local = name == "localhost" or string.match(name, "^[%d.]+$") or string.match(name, "^%[[%x:]+%]$")
  if not (is_local or string.match(name, "^[%w._%-]+$")) then return nil end
  scheme = string.lower(scheme or (is_local and "http" or "https"))
  if scheme ~= "http" and scheme ~= "https" then return nil end
  local site_path, match = string.match(path, "^(.*)/matches/(%w+)")
  site_path = string.gsub(site_path or path, "/+$", "")
  return scheme .. "://" .. host .. site_path, match and string.lower(match)
end

-- The site and the match that the panel's two boxes name. A match's link may be in either.
function read_address(site_box, match_box)
  local site, match = read_link(match_box)
  if match then return site, match end
  site, match = read_link(site_box)
  return site, match or string.match(string.lower(cleaned(match_box) or ""), "^%w+$")
end
