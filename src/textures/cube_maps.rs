//! Cube maps painted by code.

use glam::{Vec3, vec3};

use super::brush::{ramp, rgb};
use super::{Sky, skies};
use crate::raster::CubeMap;

/// The cube maps that a file can name.
pub const NAMED: &[(&str, Paint)] = &[
    ("studio", studio),
    ("night", skies::night),
    ("day", || skies::DAY.paint()),
    ("range", skies::range),
    ("dusk", || skies::DUSK.paint()),
    ("dawn", || skies::DAWN.paint()),
    ("overcast", || skies::OVERCAST.paint()),
    ("space", skies::space),
];

type Paint = fn() -> CubeMap;

pub fn paint(sky: Sky) -> CubeMap {
    NAMED.iter().find(|(name, _)| *name == sky.name()).expect("every sky has a painter").1()
}

/// Three soft lamps in a grey room, which show the shape of whatever mirrors them.
fn studio() -> CubeMap {
    let lamps = [vec3(-0.5, 0.7, -0.5), vec3(0.9, 0.3, -0.2), vec3(0.0, 0.4, 1.0)];
    CubeMap::from_fn(64, |direction| {
        let floor = rgb(0x4a4642).lerp(rgb(0x24221f), ramp(-0.8, 0.0, direction.y));
        let walls = rgb(0xb4b8c0).lerp(rgb(0x6c7686), ramp(0.0, 0.9, direction.y));
        let room = floor.lerp(walls, ramp(-0.08, 0.04, direction.y));
        let lit = lamps.map(|lamp| ramp(0.92, 0.96, direction.dot(lamp.normalize())));
        room.lerp(Vec3::ONE, lit.into_iter().sum())
    })
}
