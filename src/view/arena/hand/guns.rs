//! The five weapons as they are held. Each points along +z, with its muzzle near the origin, and is
//! seen from behind, above and the left.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};

use super::parts::{around, band, capsule, gripping_hand, ring, row, slab, tube};
use crate::view::scenery::mesh_builder::{MeshBuilder, ball, join};

const BRASS: u32 = 0xd8a848;
const STEEL: u32 = 0xaab4c2;
const GUNMETAL: u32 = 0x4c5564;
const BLACK: u32 = 0x2c313b;
const WALNUT: u32 = 0x7a4424;
const MAPLE: u32 = 0xe8c088;
const IVORY: u32 = 0xe6dfcc;
const CHALK: u32 = 0x3c96e6;

/// A weapon's parts, by how they are shaded and how they move.
pub struct Gun {
    pub paint: MeshBuilder,
    pub metal: MeshBuilder,
    /// What moves along the barrel with each shot, and how far forward.
    pub slide: MeshBuilder,
    pub stroke: f32,
    /// These go dark with each shot, until the weapon is ready again.
    pub lamps: MeshBuilder,
}

/// A bell-mouthed tube, under a rack of the balls that it throws.
pub fn launcher(paint: u32, glow: u32) -> Gun {
    let bell = [[0.03, -0.02], [0.043, 0.0], [0.048, -0.006], [0.036, -0.035], [0.032, -0.07]];
    let rail = capsule(vec3(0.017, 0.052, -0.15), vec3(0.017, 0.052, -0.3), 0.0035).paired();
    let body = [[0.036, -0.25], [0.046, -0.275], [0.046, -0.38], [0.036, -0.42], [0.0, -0.42]];
    Gun {
        paint: join([
            tube(&body).painted(paint),
            band(0.0475, -0.3, -0.317).painted(glow),
            band(0.0475, -0.326, -0.333).painted(glow),
            slab([0.05, 0.04, 0.15], 0.016).at(0.0, -0.03, -0.17).painted(WALNUT),
            row(5, 0.018, slab([0.052, 0.03, 0.005], 0.002)).at(0.0, -0.032, -0.135).painted(BLACK),
            gripping_hand(WALNUT).at(0.0, -0.038, -0.34),
        ]),
        metal: join([
            tube(&[[0.033, -0.1], [0.033, -0.26]]).painted(GUNMETAL),
            join([band(0.038, -0.1, -0.118), band(0.04, -0.238, -0.256), rail]).painted(BRASS),
            slab([0.044, 0.04, 0.022], 0.008).at(0.0, 0.046, -0.148).painted(BRASS),
            join([band(0.028, -0.41, -0.432), band(0.014, -0.43, -0.444)]).painted(BRASS),
        ]),
        slide: join([
            tube(&bell),
            tube(&[[0.03, -0.06], [0.03, -0.11]]),
            ring(0.033, 0.008, -0.062),
        ])
        .painted(BRASS),
        stroke: -0.035,
        lamps: row(3, 0.04, ball(0.02, 12)).at(0.0, 0.053, -0.182).painted(glow),
    }
}

/// A cluster of thin barrels, with a drum at its side.
pub fn needler(paint: u32, glow: u32) -> Gun {
    let barrel = join([band(0.0065, 0.0, -0.22), band(0.009, 0.002, -0.02)]).at(0.0, 0.018, 0.0);
    let sideways = |part: MeshBuilder| part.turned(Vec3::Y, FRAC_PI_2).at(-0.03, -0.008, -0.3);
    Gun {
        paint: join([
            slab([0.062, 0.07, 0.22], 0.014).at(0.0, 0.0, -0.31).painted(paint),
            slab([0.05, 0.05, 0.07], 0.012).at(0.0, -0.004, -0.19).painted(BLACK),
            row(6, 0.016, slab([0.04, 0.016, 0.007], 0.003)).at(0.0, 0.036, -0.315).painted(BLACK),
            sideways(band(0.034, 0.0, -0.022)).painted(BLACK),
            gripping_hand(BLACK).at(0.0, -0.034, -0.35),
        ]),
        metal: join([
            slab([0.024, 0.018, 0.1], 0.005).at(0.0, 0.038, -0.245).painted(STEEL),
            slab([0.005, 0.022, 0.014], 0.002).at(0.0, 0.053, -0.205).painted(STEEL),
            sideways(band(0.014, 0.0, -0.028)).painted(STEEL),
            slab([0.048, 0.054, 0.016], 0.007).at(0.0, 0.0, -0.422).painted(GUNMETAL),
        ]),
        slide: join([
            around(5, barrel).painted(STEEL),
            join([band(0.029, -0.035, -0.05), band(0.029, -0.1, -0.115)]).painted(GUNMETAL),
        ]),
        stroke: -0.018,
        lamps: join([
            sideways(ring(0.024, 0.006, -0.022)),
            slab([0.005, 0.006, 0.19], 0.002).at(0.027, 0.031, -0.31).paired(),
            band(0.01, -0.05, -0.16),
            slab([0.028, 0.006, 0.004], 0.0019).at(0.0, 0.01, -0.43),
        ])
        .painted(glow),
    }
}

/// A short, wide barrel before a drum of shells.
pub fn mortar(paint: u32, glow: u32) -> Gun {
    let chamber = |part: MeshBuilder| around(6, part.at(0.0, 0.04, 0.0)).at(0.0, -0.014, 0.0);
    let sight = join([
        slab([0.005, 0.04, 0.005], 0.002).at(0.012, 0.0, 0.0).paired(),
        slab([0.029, 0.005, 0.005], 0.002).at(0.0, 0.019, 0.0),
    ]);
    Gun {
        paint: join([
            band(0.05, -0.09, -0.225).painted(paint),
            band(0.0515, -0.115, -0.135).painted(0xe8c030),
            chamber(band(0.024, -0.235, -0.335)).painted(paint),
            slab([0.032, 0.05, 0.075], 0.012).at(0.0, -0.028, -0.368).painted(WALNUT),
            gripping_hand(WALNUT).at(0.0, -0.046, -0.375),
        ]),
        metal: join([
            band(0.06, -0.22, -0.24).at(0.0, -0.008, 0.0).painted(GUNMETAL),
            chamber(band(0.019, -0.33, -0.343)).painted(BRASS),
            sight.at(0.0, 0.066, -0.17).painted(STEEL),
            band(0.054, -0.08, -0.098).painted(GUNMETAL),
        ]),
        slide: join([
            band(0.044, -0.01, -0.12).painted(STEEL),
            band(0.056, 0.0, -0.045).painted(GUNMETAL),
            around(10, slab([0.012, 0.006, 0.024], 0.002).at(0.0, 0.054, -0.022)).painted(BLACK),
        ]),
        stroke: -0.04,
        lamps: chamber(ball(0.01, 8).at(0.0, 0.0, -0.341)).painted(glow),
    }
}

/// Three prongs, which hold a ball of light.
pub fn glancer(paint: u32, glow: u32) -> Gun {
    let [root, elbow, tip] =
        [[0.03, -0.23], [0.052, -0.13], [0.022, 0.0]].map(|[y, z]| vec3(0.0, y, z));
    let prong = join([capsule(root, elbow, 0.0085), capsule(elbow, tip, 0.006)]);
    let body = [[0.02, -0.19], [0.036, -0.215], [0.044, -0.27], [0.042, -0.35], [0.028, -0.42]];
    let fin = slab([0.008, 0.03, 0.12], 0.0035).turned(Vec3::X, 0.15).at(0.0, 0.04, -0.33);
    Gun {
        paint: join([
            tube(&[&body[..], &[[0.0, -0.435]]].concat()).painted(paint),
            around(3, fin).painted(IVORY),
            gripping_hand(BLACK).at(0.0, -0.036, -0.34),
        ]),
        metal: join([
            band(0.04, -0.212, -0.228),
            band(0.018, -0.42, -0.442),
            band(0.012, -0.16, -0.2),
        ])
        .painted(STEEL),
        slide: join([around(3, prong).painted(STEEL), ring(0.032, 0.006, -0.04).painted(BRASS)]),
        stroke: -0.028,
        lamps: join([
            ring(0.024, 0.005, -0.421),
            ball(0.028, 14).at(0.0, 0.0, -0.125),
            row(3, 0.016, ring(0.044, 0.005, -0.252)),
        ])
        .painted(glow),
    }
}

/// A billiard cue, which a spring drives through a stock of wood and brass.
pub fn cue(paint: u32, glow: u32) -> Gun {
    let diamond = slab([0.004, 0.011, 0.011], 0.001).turned(Vec3::X, FRAC_PI_2 / 2.0);
    Gun {
        paint: join([
            slab([0.054, 0.056, 0.15], 0.016).at(0.0, -0.006, -0.335).painted(WALNUT),
            slab([0.034, 0.01, 0.115], 0.004).at(0.0, 0.02, -0.335).painted(paint),
            slab([0.026, 0.018, 0.17], 0.007).at(0.0, -0.033, -0.205).painted(WALNUT),
            slab([0.02, 0.02, 0.02], 0.003).at(-0.02, -0.034, -0.19).painted(CHALK),
            gripping_hand(WALNUT).at(0.0, -0.032, -0.345),
        ]),
        metal: join([
            row(8, 0.014, ring(0.021, 0.005, -0.15)).painted(STEEL),
            join([ring(0.023, 0.012, -0.13), band(0.033, -0.252, -0.268)]).painted(BRASS),
            slab([0.058, 0.06, 0.012], 0.005).at(0.0, -0.006, -0.402).painted(BRASS),
        ]),
        slide: join([
            band(0.0092, 0.13, 0.118).painted(CHALK),
            tube(&[[0.009, 0.118], [0.0098, 0.08]]).painted(0xffffff),
            tube(&[[0.0098, 0.08], [0.016, -0.26]]).painted(MAPLE),
            band(0.016, -0.36, -0.45).painted(BLACK),
            band(0.0175, -0.432, -0.44).painted(IVORY),
        ]),
        stroke: 0.07,
        lamps: row(3, 0.034, diamond.at(0.026, -0.002, -0.298).paired()).painted(glow),
    }
}
