"""The previewer's drawing of meshes: their triangles, light and shadows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from exports.tts.cameras import Camera, Floats

# Towards the light, which is high up, behind the near seats and to their left.
_LIGHT = np.array([-0.36, 0.8, -0.48])
_AMBIENT, _SHADOW = 0.52, 80
# Each pixel is sampled this many times each way, which smooths the edges.
_FINE = 3


@dataclass(frozen=True)
class Triangles:
    """Three corners for each triangle, and its colour from 0 to 255."""

    corners: Floats
    colours: Floats

    @property
    def normals(self) -> Floats:
        first, second, third = self.corners.transpose(1, 0, 2)
        # The table's axes are left-handed, so its triangles wind clockwise.
        normals: Floats = np.cross(third - first, second - first)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        return normals


def read_obj(content: bytes, texture: Image.Image) -> Triangles:
    """Read a mesh as the game does, which mirrors x."""
    rows: dict[str, list[list[str]]] = {"v": [], "vt": [], "vn": [], "f": []}
    for kind, *values in map(str.split, content.decode().replace("/", " ").splitlines()):
        rows[kind].append(values)
    faces = np.array(rows["f"], int).reshape(-1, 3, 3) - 1
    u, v = np.array(rows["vt"], float)[faces[:, 0, 1]].T
    pixels = np.asarray(texture, float)
    colours = pixels[((1 - v) * texture.height).astype(int), (u * texture.width).astype(int)]
    return Triangles(np.array(rows["v"], float)[faces[:, :, 0]] * (-1, 1, 1), colours)


def cube() -> Triangles:
    """The game's own block: white, 1 across and centred on its origin."""
    top = np.array([[(-1, 1, -1), (1, 1, 1), (-1, 1, 1)], [(-1, 1, -1), (1, 1, -1), (1, 1, 1)]]) / 2
    faces = [np.roll(face, axis, 2) for face in (top, -top[:, ::-1]) for axis in range(3)]
    return Triangles(np.concatenate(faces), np.full((12, 3), 255.0))


def placed(mesh: Triangles, thing: dict[str, Any]) -> Triangles:
    """Scale, turn, move and tint a mesh as a save's object says."""
    place = thing["Transform"]
    scale, at = ([place[part + axis] for axis in "XYZ"] for part in ("scale", "pos"))
    sin, cos = np.sin(np.radians(place["rotY"])), np.cos(np.radians(place["rotY"]))
    turn = np.array([(cos, 0, -sin), (0, 1, 0), (sin, 0, cos)])
    tint = [thing["ColorDiffuse"][channel] for channel in "rgb"]
    return Triangles(mesh.corners * scale @ turn + at, mesh.colours * tint)


def cast_shadows(
    picture: Image.Image, meshes: list[Triangles], camera: Camera, floor: float
) -> None:
    """Darken a picture of a level floor where the meshes keep the light off it."""
    mask = Image.new("L", picture.size)
    pen = ImageDraw.Draw(mask)
    for mesh in meshes:
        lit = mesh.corners[mesh.normals @ _LIGHT > 0]
        fallen = lit - (lit[..., 1:2] - floor) / _LIGHT[1] * _LIGHT
        for triangle in camera.project(fallen)[..., :2].reshape(-1, 6).tolist():
            pen.polygon(triangle, _SHADOW)
    picture.paste("black", mask=mask.filter(ImageFilter.BoxBlur(1.5)))


def draw(picture: Image.Image, meshes: list[Triangles], camera: Camera) -> Image.Image:
    """Return a picture with the meshes in front of it, each hiding what is behind it."""
    if not meshes:
        return picture
    found = (_samples(mesh, camera, picture.size) for mesh in meshes)
    samples, nearness, colours = map(np.concatenate, zip(*found, strict=True))
    nearest_first = np.argsort(-nearness, kind="stable")
    seen = nearest_first[np.unique(samples[nearest_first], return_index=True)[1]]
    down, across = np.divmod(samples[seen], picture.width * _FINE)
    covered, which = np.unique(down // _FINE * picture.width + across // _FINE, return_inverse=True)
    pixels = np.array(picture).reshape(-1, 3)
    blended = pixels[covered].astype(float)
    np.add.at(blended, which, (colours[seen] - blended[which]) / _FINE**2)
    pixels[covered] = blended.round()
    return Image.fromarray(pixels.reshape(picture.height, picture.width, 3))


def _samples(mesh: Triangles, camera: Camera, size: tuple[int, int]) -> tuple[Any, Any, Any]:
    """The number, nearness and colour of each sample under a triangle that faces the camera."""
    corners, limits = camera.project(mesh.corners) * (_FINE, _FINE, 1), np.array(size) * _FINE
    x, y = corners[..., 0], corners[..., 1]
    # For each corner, a function of (x, y, 1) that is 0 along the opposite edge.
    x1, y1, x2, y2 = (np.roll(values, -n, 1) for n in (1, 2) for values in (x, y))
    edges = np.stack([y2 - y1, x1 - x2, x2 * y1 - x1 * y2], axis=2)
    areas = edges[..., 2].sum(axis=1)

    least, most = (
        np.ceil(ends(corners[..., :2], axis=1)).clip(0, limits).astype(int)
        for ends in (np.min, np.max)
    )
    widths, heights = (most - least).T
    counts = widths * heights * (areas > 1e-6)
    owner = np.repeat(np.arange(len(counts)), counts)
    row, column = np.divmod(
        np.arange(len(owner)) - (counts.cumsum() - counts)[owner], widths[owner]
    )
    across, down = least[owner, 0] + column, least[owner, 1] + row
    weights = (
        edges[owner, :, 0] * across[:, None]
        + edges[owner, :, 1] * down[:, None]
        + edges[owner, :, 2]
    )
    inside = (weights >= -1e-6).all(axis=1)
    owner = owner[inside]
    nearness = (weights[inside] * corners[owner, :, 2]).sum(axis=1) / areas[owner]
    light = np.minimum(1, _AMBIENT + 0.56 * (mesh.normals @ _LIGHT).clip(-0.1))
    colours = (mesh.colours * light[:, None]).astype(np.uint8)
    return (down * limits[0] + across)[inside], nearness, colours[owner]
