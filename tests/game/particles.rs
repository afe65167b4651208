//! Particles against closed forms.

use std::f32::consts::PI;

use carom::internals::physics::Room;
use carom::internals::physics::particles::Integrator::{Euler, Rk4};
use carom::internals::physics::particles::Operator::{self, *};
use carom::internals::physics::particles::{Emitter, Integrator, Particle, Pool, Source};
use glam::{Vec3, Vec4, vec3};

/// One particle that leaves the origin at `velocity`, and lives for 10 s.
fn lone(operators: &[Operator], by: Integrator, velocity: Vec3) -> Pool {
    let mut pool = Pool::new(1, operators.to_vec(), by, 0);
    let emitter = Emitter { life: [10.0; 2], inherit: 1.0, ..Emitter::default() };
    pool.burst(&emitter, &Source { velocity, ..Source::at(Vec3::ZERO) });
    pool
}

fn after_a_second(mut pool: Pool, steps: u32, room: Option<&Room>) -> Particle {
    (0..steps).for_each(|_| pool.advance(1.0 / steps as f32, room));
    pool.particles()[0]
}

#[test]
fn a_throw_against_drag_follows_its_closed_form() {
    let (gravity, rate, start) = (vec3(0.0, -9.8, 0.0), 1.5_f32, vec3(3.0, 5.0, -1.0));
    let terminal = gravity / rate;
    let exact = terminal + (start - terminal) * (1.0 - (-rate).exp()) / rate;
    let operators = [Force { acceleration: gravity }, Drag { rate }];
    let error = |by, steps| {
        after_a_second(lone(&operators, by, start), steps, None).position.distance(exact)
    };
    assert!(error(Rk4, 32) < 1e-5, "{}", error(Rk4, 32));
    assert!(error(Euler, 64) < 0.15);
    assert!((error(Euler, 64) / error(Euler, 128) - 2.0).abs() < 0.05, "Euler is of first order");
}

#[test]
fn a_damped_spring_follows_its_closed_form_and_rk4_is_of_fourth_order() {
    let (stiffness, rate) = (150.0_f32, 1.0_f32);
    let pulse = (stiffness - rate * rate / 4.0).sqrt();
    let exact = 10.0 / pulse * (-rate / 2.0).exp() * pulse.sin();
    let operators = [Spring { stiffness }, Drag { rate }];
    let error = |by, steps| {
        (after_a_second(lone(&operators, by, Vec3::X * 10.0), steps, None).position.x - exact).abs()
    };
    let order = (error(Rk4, 32) / error(Rk4, 64)).log2();
    assert!(error(Rk4, 64) < 1e-4 && (order - 4.0).abs() < 0.3, "of order {order}");
    assert!(error(Euler, 1000) < 2e-3);
}

#[test]
fn an_attractor_holds_a_circular_orbit_with_keplers_period() {
    // At radius 1, a strength of π² gives a speed of π and a period of 2 s.
    let mut pool = Pool::new(1, vec![Attract { strength: PI * PI }], Rk4, 0);
    let emitter = Emitter { life: [9.0; 2], radius: 1.0, spread: 0.0, ..Emitter::default() };
    pool.burst(&emitter, &Source::at(Vec3::ZERO));
    let scale = 1.0 / pool.particles()[0].position.y;
    pool.clear();
    let source = Source { scale, velocity: Vec3::X * PI, ..Source::at(Vec3::ZERO) };
    pool.burst(&Emitter { inherit: 1.0, ..emitter }, &source);
    assert!(after_a_second(pool, 60, None).position.abs_diff_eq(Vec3::NEG_Y, 1e-3));
}

#[test]
fn reflectors_send_a_particle_back_with_their_share_of_its_speed() {
    let restitution = 0.5;
    let room = Room { min: Vec3::splat(-1.0), max: Vec3::ONE, restitution: 1.0, friction: 1.0 };
    for reflector in [
        Plane { point: Vec3::X, normal: Vec3::X * -3.0, restitution },
        Sphere { centre: Vec3::X * 3.0, radius: 2.0, restitution },
        Operator::Room { restitution },
    ] {
        // It meets the surface at x = 1 after 0.4 s, and comes back at 1.25 m/s for 0.6 s.
        let pool = lone(std::slice::from_ref(&reflector), Euler, Vec3::X * 2.5);
        let particle = after_a_second(pool, 32, Some(&room));
        assert!(particle.position.abs_diff_eq(Vec3::X * 0.25, 1e-5), "{reflector:?}: {particle:?}");
        assert!(particle.velocity.abs_diff_eq(Vec3::X * -1.25, 1e-5));
    }
}

#[test]
fn colour_size_alpha_and_frame_follow_the_age() {
    let operators = [
        Color { keys: vec![Vec3::ONE, Vec3::X, Vec3::ZERO] },
        Size { keys: vec![1.0, 5.0] },
        Fade { rise: 0.5, fall: 0.4 },
        Animate { frames: 8, cycles: 2.0 },
    ];
    let mut pool = lone(&operators, Euler, Vec3::ZERO);
    for (seconds, color, size, frame) in [
        (2.5, Vec4::new(1.0, 0.5, 0.5, 0.5), 0.2, 4),
        (6.5, Vec4::new(0.2, 0.0, 0.0, 0.25), 0.46, 6),
    ] {
        pool.advance(seconds, None);
        let (_, look) = pool.appearances().next().unwrap();
        assert!(look.color.abs_diff_eq(color, 1e-5) && (look.size - size).abs() < 1e-5, "{look:?}");
        assert_eq!(look.frame, frame);
    }
    pool.advance(1.0, None);
    assert_eq!(pool.particles(), []);
}

#[test]
fn a_burst_fills_its_cone_evenly_and_stops_when_the_pool_is_full() {
    let mut pool = Pool::new(4000, Vec::new(), Euler, 1);
    let emitter =
        Emitter { count: 3000.0, speed: [2.0; 2], spread: PI / 3.0, ..Emitter::default() };
    (0..2).for_each(|_| pool.burst(&emitter, &Source::at(Vec3::ZERO).toward(Vec3::Z * 5.0)));
    let velocities = pool.particles().iter().map(|particle| particle.velocity);
    assert_eq!(velocities.len(), 4000);
    assert!(velocities.clone().all(|it| (it.length() - 2.0).abs() < 1e-4 && it.z > 0.9999));
    // A cap's centroid is halfway up it.
    assert!((velocities.sum::<Vec3>() / 4000.0).abs_diff_eq(Vec3::Z * 1.5, 0.05));
}

#[test]
fn a_stream_keeps_its_rate_at_any_frame_rate() {
    let emitter = Emitter { rate: 100.0, life: [99.0; 2], ..Emitter::default() };
    for frames in [200, 10_000] {
        let mut pool = Pool::new(2000, Vec::new(), Euler, 2);
        (0..frames)
            .for_each(|_| pool.stream(&emitter, &Source::at(Vec3::ZERO), 10.0 / frames as f32));
        assert!(pool.particles().len().abs_diff(1000) < 90, "{}", pool.particles().len());
    }
}
