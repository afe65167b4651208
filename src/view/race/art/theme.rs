//! The colours of a course.

use glam::{Vec3, vec3};

use crate::textures::brush::rgb;

#[derive(Debug, PartialEq)]
pub struct Theme {
    /// The middle beam, its neighbours and the outer two.
    pub beams: [Vec3; 3],
    pub sunlight: Vec3,
    pub to_sun: Vec3,
    pub(super) nebula: [Vec3; 2],
    /// Square to the band in which the nebula lies.
    pub(super) pole: Vec3,
    pub(super) planet: [Vec3; 2],
    pub(super) to_planet: Vec3,
}

impl Theme {
    pub fn of(seed: u64) -> &'static Self {
        &THEMES[(seed % THEMES.len() as u64) as usize]
    }
}

static THEMES: [Theme; 4] = [
    Theme {
        beams: [rgb(0x30e0ff), rgb(0x3c8cff), rgb(0xb058ff)],
        sunlight: rgb(0xfff0dc),
        to_sun: vec3(-0.8, 0.58, -0.15),
        nebula: [rgb(0x1248a8), rgb(0x9c2c94)],
        pole: vec3(0.45, 0.88, -0.15),
        planet: [rgb(0x2f6fc0), rgb(0xc8e4f0)],
        to_planet: vec3(0.6, 0.36, 0.72),
    },
    Theme {
        beams: [rgb(0xffc838), rgb(0xff7828), rgb(0xff3c78)],
        sunlight: rgb(0xffe0b8),
        to_sun: vec3(0.82, 0.55, -0.15),
        nebula: [rgb(0x98240e), rgb(0x48187c)],
        pole: vec3(-0.55, 0.83, 0.05),
        planet: [rgb(0xa8482a), rgb(0xf0c890)],
        to_planet: vec3(-0.48, 0.27, 0.83),
    },
    Theme {
        beams: [rgb(0xa0ff48), rgb(0x28f0a0), rgb(0x28b4ff)],
        sunlight: rgb(0xf0ffe8),
        to_sun: vec3(-0.65, 0.75, -0.1),
        nebula: [rgb(0x0a7460), rgb(0x1c3894)],
        pole: vec3(0.75, 0.65, -0.1),
        planet: [rgb(0x3c8468), rgb(0xe0e8b0)],
        to_planet: vec3(0.62, -0.2, 0.76),
    },
    Theme {
        beams: [rgb(0xff58d8), rgb(0x9868ff), rgb(0x40c8ff)],
        sunlight: rgb(0xffe8f0),
        to_sun: vec3(0.8, 0.45, 0.4),
        nebula: [rgb(0x5420a0), rgb(0xa8501c)],
        pole: vec3(-0.25, 0.96, -0.12),
        planet: [rgb(0x7054b0), rgb(0xf4c8d8)],
        to_planet: vec3(-0.5, 0.42, 0.76),
    },
];
