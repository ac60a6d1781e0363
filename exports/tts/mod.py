"""A `.ttsmod`: a zip of a save, its thumbnail, pictures and meshes, in the game's folders."""

import io
import re
import zipfile

from exports.picture_stores import PictureStore
from exports.rasterize import png
from exports.subjects import ExportSubject
from exports.tts.notebook import WAYS_TO_SHARE, unreachable_warning
from exports.tts.save import build_save, encode_save, picture_addresses
from games.engine.scenes.scene import Art
from games.engine.scenes.svg import INK, PAPER, element, label, placed

THUMBNAIL_SIDE = 256
_CACHE_FOLDERS = {"png": "Images", "obj": "Models"}
DATA_FOLDERS = {
    "Windows": r"Documents\My Games\Tabletop Simulator",
    "macOS": "~/Library/Tabletop Simulator",
    "Linux": "~/.local/share/Tabletop Simulator",
}


def build_mod(subject: ExportSubject, pictures: PictureStore) -> bytes:
    """Return the mod's zip file. The same subject always gives the same bytes."""
    save = build_save(subject, pictures)
    entries = {
        f"Mods/Workshop/{subject.stem}.json": encode_save(save),
        f"Mods/Workshop/{subject.stem}.png": thumbnail(subject),
        **{f"Mods/{cache_path(url)}": pictures.fetch(url) for url in picture_addresses(save)},
    }
    if problem := unreachable_warning(pictures.base):
        entries["README.txt"] = _readme(problem).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in entries.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            is_packed = name.endswith(".png")
            archive.writestr(
                entry, content, zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED
            )
    return packed.getvalue()


def cache_path(address: str) -> str:
    """Return the file under `Mods` that the game looks for before it fetches an address."""
    ending = address.rpartition(".")[2]
    return f"{_CACHE_FOLDERS[ending]}/{re.sub('[^A-Za-z0-9]', '', address)}.{ending}"


def thumbnail(subject: ExportSubject) -> bytes:
    """Draw the picture that the game shows in its list of saves."""
    side, cover = THUMBNAIL_SIDE, subject.title.words.guide.cover
    scale = 130 / cover.height
    about = f"for {subject.seats} players" if subject.is_boxed else "a match, to play on"
    body = (
        placed(((side - cover.width * scale) / 2, 72), cover.body, scale=scale)
        + element("rect", width=side, height=72, fill=INK)
        + element("rect", y=202, width=side, height=side - 202, fill=INK)
        + label(subject.title.name, (side / 2, 37), 36, PAPER)
        + label(about, (side / 2, 228), 22, PAPER)
    )
    return png(Art(side, side, body), 1)


def _readme(problem: str) -> str:
    lines = [
        problem,
        "",
        *(f"- {way}" for way in WAYS_TO_SHARE),
        "",
        "To unpack: import this file with TTS Mod Vault, or rename it to end in .zip and unzip it",
        "into the game's data folder, merging with the Mods that is there:",
        "",
        *(f"  {system}: {folder}" for system, folder in DATA_FOLDERS.items()),
        "",
        "The host then opens it from Games, Workshop.",
        "",
    ]
    return "\r\n".join(lines)
