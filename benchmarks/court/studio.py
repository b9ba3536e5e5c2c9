"""A table, lamps and a webcam, path traced by Mitsuba. It imports nothing from the product.

Lengths are in mm. The world's origin is the board's centre, with x to the right, y towards the
board's top edge and z up. Colours are linear red, green, blue.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

SAMPLES_PER_PIXEL = 4


@dataclass
class Sheet:
    picture: np.ndarray
    centre: tuple[float, float]
    size: tuple[float, float]
    turn: float  # degrees


@dataclass
class Puck:
    """A cylinder with a picture or a plain colour on top."""

    centre: tuple[float, float]
    radius: float
    bottom: float
    top: float
    side: tuple[float, float, float]
    face: np.ndarray | None = None
    turn: float = 0.0


@dataclass
class Camera:
    size: tuple[int, int]
    field: float  # degrees across the picture's width
    position: np.ndarray
    target: np.ndarray
    up: np.ndarray
    barrel: float
    is_mirrored: bool

    def project(self, points):
        """Where world points land in the finished picture."""
        ahead = _unit(self.target - self.position)
        right = _unit(np.cross(ahead, self.up))
        seen = (np.asarray(points) - self.position) @ np.array(
            [right, np.cross(ahead, right), ahead]
        ).T
        focal = self.size[0] / 2 / np.tan(np.radians(self.field / 2))
        straight = bent = focal * seen[:, :2] / seen[:, 2:]
        for _ in range(30):
            bent = straight / self.stretch(bent)[:, None]
        return bent * (-1 if self.is_mirrored else 1, 1) + (np.array(self.size) - 1) / 2

    def stretch(self, offsets):
        """How much farther from the middle a perfect lens would show these pixels."""
        reach = (offsets**2).sum(-1) / (np.hypot(*self.size) / 2) ** 2
        return (1 + self.barrel * reach) / (1 + self.barrel)


@dataclass
class Room:
    table: np.ndarray
    sky: np.ndarray
    lamps: list[tuple[np.ndarray, np.ndarray]]  # position, and light arriving at the board
    blocker: tuple[np.ndarray, float] | None  # a ball out of view, such as a head
    gloss: float


def linear(picture):
    """An 8-bit BGR picture as reflectance: no ink is quite black, and no paper quite white."""
    return (0.03 + 0.8 * (picture[..., 2::-1] / 255) ** 2.2).astype(np.float32)


def aim_camera(rng, board_size, size, tilt, barrel, is_mirrored=False):
    """A camera `tilt` degrees off vertical, which shows the whole board with some room to spare."""
    side = rng.choice([-90, -90, 90, 0, 180]) + rng.uniform(-25, 25)
    roll = rng.choice([90, 90, -90]) + rng.uniform(-12, 12)
    lean, side, roll = np.radians([tilt, side, roll])
    away = np.array([np.sin(lean) * np.cos(side), np.sin(lean) * np.sin(side), np.cos(lean)])
    target = np.array([*rng.uniform(-20, 20, 2), 0])
    field = rng.uniform(78, 95) if barrel else rng.uniform(55, 78)
    camera = Camera(
        size, field, away, target, np.array([np.cos(roll), np.sin(roll), 0]), barrel, is_mirrored
    )
    corners = np.array([(x, y, 0) for x in (-0.5, 0, 0.5) for y in (-0.5, 0, 0.5)])
    corners = corners * (*board_size, 0)
    spare = rng.uniform(0.01, 0.06)
    for distance in range(400, 3000, 10):
        camera.position = target + distance * away
        if (np.abs(camera.project(corners) / size - 0.5) < 0.5 - spare).all():
            break
    return camera


def furnish_room(rng, has_hard_shadow):
    grain = cv2.resize(rng.random((160, 6), np.float32), (400, 400), interpolation=cv2.INTER_CUBIC)
    woods = [(0.42, 0.24, 0.1), (0.08, 0.04, 0.02), (0.7, 0.7, 0.68), (0.05, 0.16, 0.09)]
    table = (0.8 + 0.3 * grain[..., None]) * np.float32(woods[rng.integers(4)])
    lamps = []
    for _ in range(rng.integers(1, 3)):
        lean, side = np.radians([rng.uniform(10, 55), rng.uniform(0, 360)])
        away = np.array([np.sin(lean) * np.cos(side), np.sin(lean) * np.sin(side), np.cos(lean)])
        lamps.append((away * rng.uniform(700, 2200), _tint(rng) * rng.uniform(0.3, 1.0)))
    blocker = None
    if has_hard_shadow:
        shaded = np.array([rng.uniform(-220, 220), rng.uniform(-150, 150), 0])
        blocker = shaded + 0.9 * (lamps[0][0] - shaded), rng.uniform(7, 16)
    sky = _tint(rng) * rng.uniform(0.25, 0.7)
    return Room(table, sky, lamps, blocker, rng.choice([0.0, 0.0, 0.03]))


def photograph(rng, room, camera, sheets, pucks, limbs=()):
    """A JPEG's bytes. `limbs` are (start, end, radius, colour) of arms and fingers."""
    import drjit
    import mitsuba

    mitsuba.set_variant("scalar_rgb")
    drjit.set_thread_count(1)
    mitsuba.set_log_level(mitsuba.LogLevel.Error)  # it takes rounding in slanted limbs for shear
    parts = [*_room(room), *_sheets(sheets, room.gloss), *_pucks(pucks), *_limbs(limbs)]
    scene = mitsuba.load_dict(
        {
            "type": "scene",
            "integrator": {"type": "direct"},
            **{f"part{index}": part for index, part in enumerate(parts)},
        },
        parallel=False,
        optimize=False,
    )
    # The bare table is most of the picture and of little interest, so it gets few rays.
    rough = mitsuba.load_dict(_sensor(camera, np.array(camera.size) // 4))
    light = cv2.resize(np.array(mitsuba.render(scene, sensor=rough)), camera.size)
    x, y, width, height = _window(camera, sheets)
    crop = {"crop_offset_x": x, "crop_offset_y": y, "crop_width": width, "crop_height": height}
    fine = mitsuba.load_dict(_sensor(camera, camera.size, **crop))
    light[y : y + height, x : x + width] = np.array(mitsuba.render(scene, sensor=fine))
    return _develop(rng, camera, light)


def _window(camera, sheets):
    """The box in which a perfect lens shows the sheets, and a little table around them."""
    corners = [
        (*(sheet.centre + (np.array(sheet.size) / 2 + 15) * (x, y)), 0)
        for sheet in sheets
        for x in (-1, 1)
        for y in (-1, 1)
    ]
    pixels = replace(camera, barrel=0.0, is_mirrored=False).project(corners)
    return cv2.boundingRect(pixels.clip(0, np.array(camera.size) - 1).astype(np.int32))


def _develop(rng, camera, light):
    """Lens, sensor and the camera's own processing."""
    width, height = camera.size
    middle = np.float32([width - 1, height - 1]) / 2
    offsets = np.dstack(np.meshgrid(np.arange(width), np.arange(height))) - middle
    if camera.barrel:
        source = (offsets * camera.stretch(offsets)[..., None] + middle).astype(np.float32)
        light = cv2.remap(light, source, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    light = cv2.GaussianBlur(light, (0, 0), rng.uniform(0.3, 0.8))
    light *= 1 - rng.uniform(0, 0.35) * (offsets**2).sum(-1, keepdims=True) / (middle**2).sum()
    light *= rng.uniform(0.3, 1.15) / np.percentile(light[::8, ::8].mean(-1), 95)
    light = light.clip(0)
    light += rng.normal(size=light.shape) * np.sqrt(light * rng.uniform(5e-5, 5e-4) + 1e-5)
    picture = (255 * light.clip(0, 1) ** (1 / 2.2)).astype(np.uint8)[..., ::-1]
    picture = picture[:, ::-1] if camera.is_mirrored else picture
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(70, 93))]
    return cv2.imencode(".jpg", picture, quality)[1].tobytes()


def _unit(vector):
    return vector / np.linalg.norm(vector)


def _tint(rng):
    warmth = rng.uniform(-0.2, 0.35)
    return np.array([1 + warmth, 1, 1 - 1.3 * warmth])


def _pose(centre, turn=0.0, scale=(1, 1, 1)):
    from mitsuba import ScalarTransform4f

    pose = ScalarTransform4f().translate(_floats(centre)).rotate([0, 0, 1], float(turn))
    return pose.scale(_floats(scale))


def _floats(values):
    return [float(value) for value in values]


def _rgb(colour):
    return {"type": "rgb", "value": _floats(colour)}


def _matt(colour):
    return {"type": "diffuse", "reflectance": _rgb(colour)}


def _printed(picture, gloss=0.0):
    from mitsuba import Bitmap

    # A rectangle's texture runs upwards, and a picture's rows downwards.
    texture = {"type": "bitmap", "bitmap": Bitmap(np.ascontiguousarray(picture[::-1])), "raw": True}
    paper = {"type": "diffuse", "reflectance": texture | {"wrap_mode": "clamp"}}
    if not gloss:
        return paper
    sheen = {"type": "roughconductor", "alpha": 0.2}
    return {"type": "blendbsdf", "weight": float(gloss), "a": paper, "b": sheen}


def _sensor(camera, size, **crop):
    from mitsuba import ScalarTransform4f

    film = {"width": int(size[0]), "height": int(size[1]), "rfilter": {"type": "box"}, **crop}
    pose = [_floats(vector) for vector in (camera.position, camera.target, camera.up)]
    return {
        "type": "perspective",
        "fov": float(camera.field),
        "near_clip": 250.0,  # the blocker only casts a shadow, as if it were out of view
        "to_world": ScalarTransform4f().look_at(*pose),
        "film": {"type": "hdrfilm", **film},
        "sampler": {"type": "multijitter", "sample_count": SAMPLES_PER_PIXEL},
    }


def _room(room):
    table = _pose((0, 0, -0.5), 20, (1500, 1500, 1))
    yield {"type": "rectangle", "to_world": table, "bsdf": _printed(room.table)}
    # An even sky is found with less noise by bounced rays than by aiming at it.
    yield {"type": "constant", "radiance": _rgb(room.sky), "sampling_weight": 0.0}
    for position, light in room.lamps:
        power = light * np.pi * (position**2).sum()
        yield {"type": "point", "position": _floats(position), "intensity": _rgb(power)}
    if room.blocker:
        centre, radius = room.blocker
        yield {"type": "sphere", "center": _floats(centre), "radius": float(radius)}


def _sheets(sheets, gloss):
    for layer, sheet in enumerate(sheets):
        half = sheet.size[0] / 2, sheet.size[1] / 2, 1
        pose = _pose((*sheet.centre, -0.05 * layer), sheet.turn, half)
        yield {"type": "rectangle", "to_world": pose, "bsdf": _printed(sheet.picture, gloss)}


def _pucks(pucks):
    for puck in pucks:
        ends = {"p0": _floats((*puck.centre, puck.bottom)), "p1": _floats((*puck.centre, puck.top))}
        yield {"type": "cylinder", **ends, "radius": float(puck.radius), "bsdf": _matt(puck.side)}
        lid = _pose((*puck.centre, puck.top), puck.turn, (puck.radius, puck.radius, 1))
        if puck.face is None:
            yield {"type": "disk", "to_world": lid, "bsdf": _matt(puck.side)}
        else:
            yield {"type": "disk", "to_world": lid, "bsdf": _printed(_unrolled(puck.face))}


def _unrolled(face):
    """A disk's texture runs outwards along its rows and anticlockwise up its columns."""
    radius = (len(face) - 1) / 2
    out, angle = np.meshgrid((np.arange(64) + 0.5) / 64, (np.arange(360)[::-1] + 0.5) * np.pi / 180)
    x, y = radius * (1 + out * np.cos(angle)), radius * (1 - out * np.sin(angle))
    return cv2.remap(face, np.float32(x), np.float32(y), cv2.INTER_LINEAR)


def _limbs(limbs):
    for start, end, radius, colour in limbs:
        body = {"radius": float(radius), "bsdf": _matt(colour)}
        yield {"type": "cylinder", "p0": _floats(start), "p1": _floats(end), **body}
        yield {"type": "sphere", "center": _floats(start), **body}
        yield {"type": "sphere", "center": _floats(end), **body}
