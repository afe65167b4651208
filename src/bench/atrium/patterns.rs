//! What each material looks like at each point of the unit square. All but cloth and leaves repeat.

use std::f32::consts::{FRAC_1_SQRT_2, PI, TAU};

use glam::{UVec2, Vec2, Vec3, uvec2, vec2};
use libm::{cosf, sinf};

use crate::textures::brush::{Voronoi, cell, fbm, noise, ramp, random, rgb};

const GOLD: Vec3 = rgb(0xf2c05a);

#[derive(Clone, Copy)]
pub struct Texel {
    pub color: Vec3,
    pub alpha: f32,
    /// In millimetres.
    pub height: f32,
    pub roughness: f32,
    pub metallic: f32,
}

fn matt(color: Vec3, height: f32, roughness: f32) -> Texel {
    Texel { color, alpha: 1.0, height, roughness, metallic: 0.0 }
}

fn clouds(uv: Vec2, cells: u32, layers: u32, seed: u32) -> f32 {
    fbm(uv, UVec2::splat(cells), layers, seed)
}

fn mix(from: u32, to: u32, share: f32) -> Vec3 {
    rgb(from).lerp(rgb(to), share.clamp(0.0, 1.0))
}

/// From the middle of the nearest of `count` squares each way, in squares, and never negative.
fn folded(uv: Vec2, count: Vec2) -> Vec2 {
    (cell(uv * count, 1.0).1 - 0.5).abs()
}

/// The radius of the eight-pointed star through a [`folded`] point.
fn star(at: Vec2) -> f32 {
    at.max_element().min(at.element_sum() * FRAC_1_SQRT_2)
}

/// 1 within `half` of `middle`, and 0 a little further off.
fn band(value: f32, middle: f32, half: f32) -> f32 {
    ramp(half * 1.3, half * 0.7, (value - middle).abs())
}

/// Stones in a running bond: a random number for each, and the distance in `uv` from its joints.
fn bond(uv: Vec2, count: UVec2, seed: u32) -> (f32, f32) {
    let scaled = uv * count.as_vec2();
    let (index, within) = cell(scaled + Vec2::X * 0.5 * (scaled.y as u32 % 2) as f32, 1.0);
    let joint = ((0.5 - (within - 0.5).abs()) / count.as_vec2()).min_element();
    (random(index % count, seed), joint)
}

fn stone(uv: Vec2, dark: u32, light: u32, seed: u32) -> Texel {
    let (patches, pits) = (clouds(uv, 4, 3, seed), clouds(uv, 32, 2, seed + 5));
    matt(mix(dark, light, 0.55 + 0.7 * patches + 0.4 * pits), 3.0 * patches + 1.6 * pits, 0.85)
}

fn masonry(uv: Vec2, count: UVec2, [dark, light]: [u32; 2], roughness: f32, seed: u32) -> Texel {
    let (which, joint) = bond(uv, count, seed);
    let (patches, pits) = (clouds(uv + which, 8, 3, seed), clouds(uv, 128, 1, seed + 5));
    let face = ramp(0.0003, 0.0035, joint + 0.002 * patches);
    let color = mix(dark, light, 0.2 + 0.65 * which + 0.55 * patches + 0.25 * pits);
    let height = 5.0 * face + 6.0 * patches + 1.5 * pits;
    matt(color * (0.7 + 0.3 * face), height, roughness + 0.2 * patches)
}

fn veined(uv: Vec2, ground: u32, vein: u32, seed: u32) -> Texel {
    let swirl = clouds(uv, 2, 5, seed);
    let veins = ramp(0.6, 0.0, sinf(TAU * (uv.x + uv.y + 0.7 * swirl)).abs());
    matt(mix(ground, vein, 0.2 + 0.4 * veins + 0.5 * swirl), -0.1 * veins, 0.3 + 0.15 * veins)
}

pub fn ashlar(uv: Vec2) -> Texel {
    masonry(uv, uvec2(4, 10), [0xd2ae80, 0xf2dfba], 0.85, 1)
}

pub fn paving(uv: Vec2) -> Texel {
    masonry(uv, uvec2(4, 6), [0x9c9082, 0xd4cab8], 0.6, 11)
}

pub fn limestone(uv: Vec2) -> Texel {
    stone(uv, 0xdcc8a4, 0xf4e9d2, 21)
}

pub fn sandstone(uv: Vec2) -> Texel {
    stone(uv, 0xa84a32, 0xcc7050, 31)
}

pub fn terracotta(uv: Vec2) -> Texel {
    stone(uv, 0xb05c38, 0xd88e60, 41)
}

pub fn plaster(uv: Vec2) -> Texel {
    stone(uv, 0xe2b07c, 0xf4d4a4, 51)
}

pub fn marble(uv: Vec2) -> Texel {
    veined(uv, 0xfaf2e6, 0xccc0b4, 61)
}

pub fn rose_marble(uv: Vec2) -> Texel {
    veined(uv, 0xe4b49c, 0xf4dccc, 71)
}

pub fn frieze(uv: Vec2) -> Texel {
    let at = folded(uv, Vec2::ONE);
    let raised =
        band(star(at), 0.27, 0.04).max(band(at.y, 0.5, 0.06)).max(band(star(at), 0.0, 0.1));
    let ground = mix(0x1e5c84, 0x2c8a96, ramp(0.29, 0.25, star(at)));
    matt(ground.lerp(rgb(0xf0e2c4), raised), 6.0 * raised, 0.3 + 0.5 * raised)
}

/// Glazed stars and crosses between white straps.
pub fn mosaic(uv: Vec2) -> Texel {
    let at = folded(uv, Vec2::splat(2.0));
    let (radius, corner) = (star(at), star(0.5 - at));
    let glaze = match (radius, corner) {
        (..0.13, _) => 0xe0a030,
        (..0.33, _) => 0x1a468c,
        (_, ..0.1) => 0x14243c,
        _ => 0x289a98,
    };
    let strap =
        band(radius, 0.33, 0.025).max(band(radius, 0.14, 0.02)).max(band(corner, 0.11, 0.02));
    let ripple = clouds(uv, 8, 2, 81);
    matt(mix(glaze, 0xf0ead8, strap) * (1.0 + 0.2 * ripple), 0.6 * strap + ripple, 0.25)
}

pub fn chequer(uv: Vec2) -> Texel {
    let (index, within) = cell(vec2(uv.x + uv.y, uv.x - uv.y + 1.0) * 2.0, 1.0);
    let [ground, vein] =
        [[0xeee2cc, 0xc4b298], [0xa85840, 0xcc8c6c]][index.element_sum() as usize % 2];
    let face = ramp(0.5, 0.488, (within - 0.5).abs().max_element());
    let slab = veined(uv, ground, vein, 91 + index.element_sum() % 2);
    matt(slab.color * (0.6 + 0.4 * face), 1.5 * face, slab.roughness + 0.1)
}

pub fn timber(uv: Vec2) -> Texel {
    let grain = fbm(uv, uvec2(32, 2), 3, 101);
    matt(mix(0x6a4226, 0xa8744a, 0.5 + grain), grain, 0.65)
}

/// Painted coffers, with a brass stud in each.
pub fn door(uv: Vec2) -> Texel {
    let (at, grain) = (folded(uv, Vec2::splat(2.0)), fbm(uv, uvec2(32, 2), 3, 111));
    let (frame, stud) = (ramp(0.3, 0.38, at.max_element()), ramp(0.11, 0.08, star(at)));
    let paint = mix(0x17505a, 0x2e8488, 0.2 + 0.5 * frame + 0.6 * grain);
    Texel {
        metallic: stud,
        ..matt(paint.lerp(GOLD, stud), 12.0 * frame + 8.0 * stud + grain, 0.45)
    }
}

pub fn roof_tile(uv: Vec2) -> Texel {
    let clay = stone(uv, 0xa85232, 0xd88654, 121);
    matt(clay.color * (0.6 + 0.4 * ramp(0.0, 0.15, uv.y)), clay.height + 20.0 * uv.y, 0.75)
}

pub fn glaze(uv: Vec2) -> Texel {
    let (which, joint) = bond(uv, uvec2(4, 4), 131);
    let face = ramp(0.0, 0.012, joint);
    matt(mix(0x1c8496, 0x48bcb8, which) * (0.7 + 0.3 * face), 2.0 * face, 0.35)
}

pub fn brass(uv: Vec2) -> Texel {
    let (tarnish, dents) =
        (clouds(uv, 8, 3, 141), Voronoi::at(uv, 16, 142).offset.length_squared());
    let color = GOLD.lerp(rgb(0xa87c3c), ramp(0.0, 0.6, tarnish));
    Texel { metallic: 0.9, ..matt(color, 2.0 * dents, 0.38 + 0.2 * tarnish) }
}

pub fn iron(uv: Vec2) -> Texel {
    let rust = ramp(0.0, 0.4, clouds(uv, 8, 3, 151));
    Texel { metallic: 1.0 - rust, ..matt(mix(0x3c3a3c, 0x58382a, rust), rust, 0.5 + 0.4 * rust) }
}

pub fn lamp(uv: Vec2) -> Texel {
    let ripple = clouds(uv, 4, 2, 161);
    matt(mix(0x805020, 0xc09050, 0.5 + ripple), ripple, 0.3)
}

/// A banner, with a border and a star in gold thread.
fn brocade(uv: Vec2, dark: u32, light: u32) -> Texel {
    let at = (uv - vec2(0.5, 0.52)).abs() * vec2(1.0, 2.6);
    let emblem = band(star(at), 0.2, 0.018).max(band(star(at), 0.0, 0.09));
    let hem = band(uv.y, 0.97, 0.025).max(band(uv.y, 0.91, 0.006)).max(band(uv.y, 0.1, 0.006));
    let gold = emblem.max(hem).max(band(at.x, 0.42, 0.018));
    let damask = band(star(folded(uv, vec2(5.0, 13.0))), 0.28, 0.08);
    let color = mix(dark, light, damask).lerp(GOLD, gold);
    Texel { metallic: 0.4 * gold, ..matt(color, 2.0 * gold + 0.5 * damask, 0.85 - 0.3 * gold) }
}

pub fn crimson(uv: Vec2) -> Texel {
    brocade(uv, 0xa81c2a, 0xc03034)
}

pub fn indigo(uv: Vec2) -> Texel {
    brocade(uv, 0x1e3c86, 0x2c54a4)
}

pub fn rug(uv: Vec2) -> Texel {
    let at = (uv - 0.5).abs() * vec2(1.0, 1.5);
    let (edge, motif) = ((vec2(0.5, 0.75) - at).min_element(), star(folded(uv, vec2(12.0, 18.0))));
    let [ground, figure] = match (edge, star(at)) {
        (..0.015, _) | (0.1..0.115, _) | (_, 0.22..0.24) => [0xe8d4a8; 2],
        (..0.1, _) | (_, 0.1..0.22) => [0x1e3060, 0xd8a850],
        (_, ..0.1) => [0xd8a850, 0x981e26],
        _ => [0x981e26, 0x5c1424],
    };
    let pile = noise(uv, UVec2::splat(256), 171);
    matt(mix(ground, figure, band(motif, 0.22, 0.07)) * (1.0 + 0.1 * pile), 0.3 * pile, 1.0)
}

pub fn bark(uv: Vec2) -> Texel {
    let scales = ramp(0.0, 0.3, Voronoi::at(uv, 4, 181).depth) + clouds(uv, 16, 2, 182);
    matt(mix(0x5c4632, 0xa08462, 0.8 * scales), 8.0 * scales, 0.95)
}

pub fn peel(uv: Vec2) -> Texel {
    let pores = clouds(uv, 16, 2, 191);
    matt(mix(0xf07c10, 0xffa020, 0.5 + pores), 0.3 * pores, 0.45)
}

/// `count` pointed leaves in a rosette, each `length` long, over `under`.
fn rosette(uv: Vec2, under: Texel, count: u32, length: f32, [dark, light]: [u32; 2]) -> Texel {
    (0..count).fold(under, |under, index| {
        let (which, angle) = (random(uvec2(index, count), 201), index as f32 * 2.4);
        let root = (0.47 - length) * (1.0 - index as f32 / count as f32).sqrt();
        if ((uv - 0.5).length() - root - length / 2.0).abs() > length / 2.0 {
            return under;
        }
        let at = (Vec2::from_angle(angle).rotate(uv - 0.5) - Vec2::X * root) / length;
        let inside = 1.05 * at.x * (1.0 - at.x) - at.y.abs();
        if inside <= 0.0 {
            return under;
        }
        let shade = 0.1 + 0.6 * which + 0.3 * at.x + 0.2 * band(at.y, 0.0, 0.02);
        matt(mix(dark, light, shade), 150.0 * at.y.abs() * length, 0.55)
    })
}

fn gap(color: u32) -> Texel {
    Texel { alpha: 0.0, ..matt(rgb(color), 0.0, 0.55) }
}

pub fn leaves(uv: Vec2) -> Texel {
    rosette(uv, gap(0x4c8030), 17, 0.25, [0x38702c, 0x9cc048])
}

pub fn blossom(uv: Vec2) -> Texel {
    rosette(uv, gap(0xd83c88), 34, 0.17, [0xc02070, 0xff74b0])
}

/// A palm's leaf, with its rib down the middle.
pub fn frond(uv: Vec2) -> Texel {
    let out = (uv.x - 0.5).abs() * 2.0;
    let (index, within) = cell(Vec2::splat((uv.y - 0.12 * out + 1.0) * 26.0), 1.0);
    let inside = 0.45 * (1.0 - out * out) - (within.x - 0.5).abs();
    let color = mix(0x487c2c, 0x94b444, 0.5 * random(index, 211) + 0.5 * out);
    match out {
        ..0.04 => matt(rgb(0xb0b458), 4.0, 0.5),
        _ if inside > 0.02 && uv.y - 0.12 * out > 0.08 => matt(color, 8.0 * inside, 0.5),
        _ => gap(0x68983a),
    }
}

pub fn water(uv: Vec2) -> Texel {
    let ripples = sinf(TAU * (7.0 * uv.y + 2.0 * clouds(uv, 4, 2, 221)));
    let color = mix(0x04607c, 0x10889c, 0.5 + 0.25 * ripples);
    Texel { alpha: 0.3 + 0.04 * ripples, ..matt(color, 3.0 * ripples, 0.2) }
}

pub fn spray(uv: Vec2) -> Texel {
    let drops = cosf(4.0 * PI * uv.y) * 0.3 + clouds(uv, 8, 2, 231);
    Texel { alpha: 0.55 + 0.4 * drops, ..matt(rgb(0xe8f6ff), drops, 0.25) }
}
