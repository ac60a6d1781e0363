"""Turning a solid into an OBJ file, and the picture that colours it."""

import math
from bisect import bisect_left

from games.engine.scenes.scene import Art
from games.engine.scenes.solids import Ball, Solid, Vector
from games.engine.scenes.svg import element

# It is drawn 256 pixels square: the game prefers powers of two.
_PALETTE_SIDE = 205
# Balls with radii up to these have 8 and 12 facets around. Larger ones have 16.
_SMALL, _MEDIUM = 0.045, 0.18
_DECIMALS = 6


def palette(solid: Solid) -> Art:
    """Return a stripe of each colour. Every triangle takes its colour from the middle of one."""
    side, width = _PALETTE_SIDE, _PALETTE_SIDE / len(solid.colours)
    stripes = (
        element("rect", x=number * width, width=side, height=side, fill=rgb)
        for number, rgb in enumerate(solid.colours)
    )
    return Art(side, side, "".join(stripes))


def obj_file(solid: Solid) -> bytes:
    """Return one closed surface of flat triangles, which wind anticlockwise seen from outside."""
    # These are loaded only where meshes are made, so that web processes stay small.
    import numpy as np
    from manifold3d import Manifold

    first_id, body = Manifold.reserve_ids(len(solid.colours)), Manifold()
    for part in solid.parts:
        hull = Manifold.hull_points([point for ball in part.balls for point in _surface(ball)])
        hull = hull.as_original(first_id + solid.colours.index(part.rgb))
        body = body - hull if part.is_hollow else body + hull
    # Slivers would have no area, and so no normal, once their corners are rounded.
    mesh = body.simplify(3e-4).to_mesh64()
    points, triangles = np.round(mesh.vert_properties, _DECIMALS), np.array(mesh.tri_verts, int)
    colours = np.repeat(
        np.array(mesh.run_original_id) - first_id, np.diff(mesh.run_index).astype(int) // 3
    )
    first, second, third = points[triangles].transpose(1, 0, 2)
    normals = np.cross(second - first, third - first)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    faces = enumerate(zip((triangles + 1).tolist(), (colours + 1).tolist(), strict=True), start=1)
    lines = [
        *(f"v {x:.6f} {y:.6f} {z:.6f}" for x, y, z in points.tolist()),
        *(f"vt {(n + 0.5) / len(solid.colours):.4f} 0.5" for n in range(len(solid.colours))),
        *(f"vn {x:.3f} {y:.3f} {z:.3f}" for x, y, z in normals.tolist()),
        *(f"f {a}/{t}/{n} {b}/{t}/{n} {c}/{t}/{n}" for n, ((a, b, c), t) in faces),
    ]
    return "\n".join([*lines, ""]).encode()


def _surface(ball: Ball) -> list[Vector]:
    """Points on a ball, in rings around its shortest axis so that a disc has an even rim."""
    steps = 8 + 4 * bisect_left((_SMALL, _MEDIUM), max(ball.radii))
    pole = min((1, 2, 0), key=lambda axis: ball.radii[axis])
    rings = range(steps // 2 + 1) if ball.radii[pole] else [steps // 4]
    points = set()
    for ring in rings:
        down = math.tau * ring / steps
        for around in (math.tau * step / steps for step in range(steps)):
            way = [math.sin(down) * math.cos(around), math.sin(down) * math.sin(around)]
            way.insert(pole, math.cos(down))
            x, y, z = (
                round(middle + radius * share, _DECIMALS)
                for middle, radius, share in zip(ball.centre, ball.radii, way, strict=True)
            )
            points.add((x, y, z))
    return sorted(points)
