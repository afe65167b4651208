//! A fixed loop that is timed beside the frames, to show how quick the machine is just then.
//!
//! A processor's clock changes with its heat, and a virtual core loses a third of its speed while its
//! host uses the other half. No clock of the system shows either, and either can outlast a benchmark.
//! Stored results are compared by this loop, so it must never change.

use std::hint::black_box;
use std::time::Instant;

use glam::Vec4;
use rayon::ThreadPool;

const SIDE: u32 = 32;
type Texels = [Vec4; (SIDE * SIDE) as usize];

/// The loop's mean time on the pool's threads, in milliseconds, with all at work at once.
pub fn calibrate(pool: &ThreadPool) -> f64 {
    let times = pool.broadcast(|_| {
        let texels = [Vec4::ONE; _];
        // The median leaves out a try in which the thread lost its core.
        let mut tries = [(); 3].map(|()| {
            let started = Instant::now();
            filter(black_box(&texels));
            light(black_box(&texels));
            started.elapsed()
        });
        tries.sort();
        tries[1].as_secs_f64() * 1000.0
    });
    times.iter().sum::<f64>() / times.len() as f64
}

// Both halves are written in vectors of four. Loops that are left to the compiler to vectorize run
// three times as fast with `target-cpu=native`, which would look like a quicker machine.

/// Loads and integer work, as in reading a texture.
fn filter(texels: &Texels) {
    let mut brightest = Vec4::ZERO;
    for step in 0..40_000 {
        let (u, v): (u32, u32) = (95 * step, 37 * step);
        let texel = |x, y| texels[((u / 256 + x) % SIDE + (v / 256 + y) % SIDE * SIDE) as usize];
        let [across, down] = [u, v].map(|place| (place % 256) as f32 / 256.0);
        let row = |y| texel(0, y).lerp(texel(1, y), across);
        brightest = brightest.max(row(0).lerp(row(1), down));
    }
    black_box(brightest);
}

/// Short chains of arithmetic, as in lighting.
fn light(texels: &Texels) {
    let [ambient, most] = black_box([Vec4::splat(0.3), Vec4::splat(0.6)]);
    let mut lit = *texels;
    for _ in 0..40 {
        for (lit, &texel) in lit.iter_mut().zip(black_box(texels)) {
            *lit = (0..4).fold(texel, |sum, _| (sum * texel + ambient).min(most));
        }
        black_box(&mut lit);
    }
}
