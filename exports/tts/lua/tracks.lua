-- Counts that are kept with markers in holes.

local HOLE_REACH = 70

function count_markers(mat_name)
  local track, count = BOX.tracks[mat_name], 0
  local mat = BOX.mats[mat_name]
  for _, name in ipairs(track.markers) do
    local position = thing(name).getPosition()
    local across, down = (position.x - mat.left) / mat.unit, (mat.far - position.z) / mat.unit
    for _, hole in ipairs(track.holes) do
      if (hole[1] - across) ^ 2 + (hole[2] - down) ^ 2 < HOLE_REACH ^ 2 then
        count = count + 1
        break
      end
    end
  end
  return count
end

function set_markers(mat_name, count)
  local track = BOX.tracks[mat_name]
  for number, name in ipairs(track.markers) do
    local place = number <= count and track.holes[number] or track.spares[number]
    thing(name).setPosition(on_mat(mat_name, place, track.lift))
  end
end

function is_marker_lifted(mat_name)
  for _, name in ipairs(BOX.tracks[mat_name].markers) do
    if thing(name).held_by_color then return true end
  end
  return false
end
