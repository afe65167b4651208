//! A room and the bodies in it, and the questions that moving things ask of them.

use std::sync::Arc;

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::{Bounce, Bounds, Cushion, Gap, Hull, Piece, Room, SKIN, Side};

/// Something that can be touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thing {
    Room,
    /// Bodies are numbered from 0 as they are added to a [`Space`].
    Body(usize),
}

/// Which bodies a question is about. The room always counts.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// A body counts if it shares one of these bits.
    pub layers: u8,
    pub except: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub thing: Thing,
    /// Negative for an overlap.
    pub distance: f32,
    pub normal: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub origin: Vec3,
    /// How far it has moved in this step, for carrying and hitting things.
    pub shift: Vec3,
    /// Of its pieces, from its origin.
    pub extent: Bounds,
    pub bounce: Bounce,
    pub cushion: Cushion,
    /// With none, it is not there.
    pub layers: u8,
    /// For a body that spins, how its pieces are turned about its origin.
    pub rotation: Option<Mat3>,
    /// Its axis, times the angle through which it has turned in this step.
    pub swing: Vec3,
}

impl Placement {
    fn new(origin: Vec3, extent: Bounds, bounce: Bounce, layers: u8) -> Self {
        let (shift, swing, cushion, rotation) = Default::default();
        Self { origin, shift, extent, bounce, cushion, layers, rotation, swing }
    }
}

/// A body whose origin stays within `travel`.
#[derive(Debug)]
pub struct Fixture {
    pub pieces: Vec<Piece>,
    pub origin: Vec3,
    pub travel: Bounds,
    pub bounce: Bounce,
    pub layers: u8,
}

#[derive(Clone, Debug)]
pub struct Space {
    pub room: Room,
    /// The cushion of each [`Side`] of the room.
    pub sides: [Cushion; 3],
    pub bodies: Vec<Placement>,
    /// The fixtures' pieces, each with its body, and a grid of all the places that they can reach.
    fixed: Arc<(Vec<(usize, Piece)>, Grid)>,
    /// The last few bodies, which go anywhere.
    loose: Vec<Piece>,
}

/// What something moves in, for one step of time.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings<'a> {
    pub space: &'a Space,
    /// What is solid to it.
    pub filter: Filter,
    pub gravity: f32,
    pub seconds: f32,
}

impl Space {
    pub fn new(room: Room, fixtures: impl IntoIterator<Item = Fixture>) -> Self {
        let (mut bodies, mut all, mut reaches) = (Vec::new(), Vec::new(), Vec::new());
        for Fixture { pieces, origin, travel, bounce, layers } in fixtures {
            let extent = pieces.iter().fold(Bounds::EMPTY, |all, piece| all.union(piece.bounds));
            reaches.extend(pieces.iter().map(|piece| piece.bounds.swept(travel).grown(SKIN)));
            all.extend(pieces.into_iter().map(|piece| (bodies.len(), piece)));
            bodies.push(Placement::new(origin, extent, bounce, layers));
        }
        let grid = Grid::new(Bounds { min: room.min, max: room.max }, reaches);
        Self {
            room,
            sides: Default::default(),
            bodies,
            fixed: Arc::new((all, grid)),
            loose: Vec::new(),
        }
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        (self.room, self.sides, self.fixed) = (other.room, other.sides, other.fixed.clone());
        self.bodies.clone_from(&other.bodies);
        self.loose.clone_from(&other.loose);
    }

    /// Adds a body that may go anywhere. Every question looks at each of these.
    pub fn add_loose(&mut self, hull: Hull, origin: Vec3, bounce: Bounce, layers: u8) {
        let piece = Piece::from(hull);
        let extent = piece.bounds;
        self.bodies.push(Placement::new(origin, extent, bounce, layers));
        self.loose.push(piece);
    }

    /// Moves a loose body, and gives it another outline.
    pub fn place_loose(&mut self, body: usize, hull: Hull, origin: Vec3) {
        let (piece, first) = (Piece::from(hull), self.bodies.len() - self.loose.len());
        self.loose[body - first] = piece;
        self.bodies[body] = Placement { origin, extent: piece.bounds, ..self.bodies[body] };
    }

    pub fn bounds(&self, body: usize) -> Bounds {
        self.bodies[body].extent.moved(self.bodies[body].origin)
    }

    pub fn shift(&self, thing: Thing) -> Vec3 {
        match thing {
            Thing::Room => Vec3::ZERO,
            Thing::Body(body) => self.bodies[body].shift,
        }
    }

    /// How far a point of a thing has moved in this step, by its turning too.
    pub fn shift_at(&self, thing: Thing, point: Vec3) -> Vec3 {
        match thing {
            Thing::Body(body) if self.bodies[body].rotation.is_some() => {
                let Placement { origin, shift, swing, .. } = self.bodies[body];
                shift + swing.cross(point - origin)
            }
            _ => self.shift(thing),
        }
    }

    pub fn cushion(&self, touch: Touch) -> Cushion {
        match touch.thing {
            Thing::Room => self.sides[Side::facing(touch.normal) as usize],
            Thing::Body(body) => self.bodies[body].cushion,
        }
    }

    pub fn bounce(&self, thing: Thing) -> Bounce {
        match thing {
            Thing::Room => Bounce::of_walls(&self.room),
            Thing::Body(body) => self.bodies[body].bounce,
        }
    }

    /// Visits each piece that may overlap `bounds`, with its body and that body's origin.
    pub fn each_near(
        &self,
        bounds: Bounds,
        filter: Filter,
        mut visit: impl FnMut(usize, &Piece, Vec3),
    ) {
        let mut offer = |body: usize, piece: &Piece| {
            let Placement { origin, layers, ref rotation, ref extent, .. } = self.bodies[body];
            let counts = layers & filter.layers != 0 && filter.except != Some(body);
            let reach = if rotation.is_some() { extent } else { &piece.bounds };
            if counts && reach.moved(origin).overlaps(bounds) {
                match *rotation {
                    Some(rotation) => visit(body, &piece.turned(rotation), origin),
                    None => visit(body, piece, origin),
                }
            }
        };
        let first_loose = self.bodies.len() - self.loose.len();
        (first_loose..).zip(&self.loose).for_each(|(body, piece)| offer(body, piece));
        let (pieces, grid) = &*self.fixed;
        grid.each_overlap(bounds, |index| offer(pieces[index].0, &pieces[index].1));
    }

    /// What is nearest to a hull, or deepest in it, if that is nearer than `within`.
    pub fn nearest(&self, hull: Hull, centre: Vec3, within: f32, filter: Filter) -> Option<Touch> {
        let bounds = Bounds::around(centre, hull.half());
        let mut nearest = self.nearest_wall(bounds);
        self.each_near(bounds.grown(within), filter, |body, piece, origin| {
            let Gap { distance, normal } = piece.gap(hull, centre - origin);
            if distance < nearest.distance {
                nearest = Touch { thing: Thing::Body(body), distance, normal };
            }
        });
        (nearest.distance < within).then_some(nearest)
    }

    fn nearest_wall(&self, bounds: Bounds) -> Touch {
        let (low, high) = (bounds.min - self.room.min, self.room.max - bounds.max);
        let axis = low.min(high).min_position();
        let normal = if low[axis] <= high[axis] { Vec3::AXES[axis] } else { -Vec3::AXES[axis] };
        Touch { thing: Thing::Room, distance: low[axis].min(high[axis]), normal }
    }

    pub fn has_room(&self, hull: Hull, centre: Vec3, filter: Filter) -> bool {
        self.nearest(hull, centre, 0.0, filter).is_none()
    }

    /// Pushes a sphere out of each thing in turn. It is cheap, and in a crevice it is not exact.
    pub fn expel(&self, mut centre: Vec3, radius: f32, filter: Filter) -> Vec3 {
        self.each_near(Bounds::around(centre, Vec3::splat(radius)), filter, |_, piece, origin| {
            let gap = piece.point_gap(centre - origin).less(radius);
            centre -= gap.normal * gap.distance.min(0.0);
        });
        self.room.confine(centre, radius)
    }

    /// The share of `way` that a sphere travels before it touches something, and that touch.
    pub fn cast(&self, from: Vec3, way: Vec3, radius: f32, filter: Filter) -> Option<(f32, Touch)> {
        let mut first = self.cast_at_walls(from, way, radius);
        // A long way is searched a stretch at a time, so that what is far from it is never seen.
        let stretches = (way.abs().max_element() / (2.0 * self.fixed.1.cell_size)) as u32 + 1;
        for stretch in 0..stretches {
            let [start, end] = [stretch, stretch + 1].map(|at| at as f32 / stretches as f32);
            if first.is_some_and(|(share, _)| share < start) {
                break;
            }
            let bounds = Bounds::of([from + way * start, from + way * end]);
            self.each_near(bounds.grown(radius + 2.0 * SKIN), filter, |body, piece, origin| {
                if let Some((share, Gap { distance, normal })) =
                    piece.cast(from - origin, way, radius)
                    && first.is_none_or(|(soonest, it)| (share, distance) < (soonest, it.distance))
                {
                    first = Some((share, Touch { thing: Thing::Body(body), distance, normal }));
                }
            });
        }
        first
    }

    fn cast_at_walls(&self, from: Vec3, way: Vec3, radius: f32) -> Option<(f32, Touch)> {
        let (low, high) = self.room.limits(radius);
        let wall = |axis: usize| {
            let (speed, outward) = (way[axis].abs(), way[axis].signum());
            let gap = if outward > 0.0 { high[axis] - from[axis] } else { from[axis] - low[axis] };
            let (distance, normal) = (gap.min(SKIN), -outward * Vec3::AXES[axis]);
            let touch = Touch { thing: Thing::Room, distance, normal };
            (speed > 0.0 && speed > gap - SKIN).then(|| (((gap - SKIN) / speed).max(0.0), touch))
        };
        (0..3).filter_map(wall).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Whether nothing lies between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3, filter: Filter) -> bool {
        self.cast(from, to - from, 0.0, filter).is_none()
    }

    /// Whether `to` lies behind a surface that the way from `from` meets, however thin the thing is.
    /// A point that lies on a surface is not behind it.
    pub fn is_shielded(&self, from: Vec3, to: Vec3, filter: Filter) -> bool {
        let (way, mut is_shielded) = (to - from, false);
        self.each_near(Bounds::of([from, to]).grown(SKIN), filter, |_, piece, origin| {
            let is_passed = |(share, gap): (f32, Gap)| {
                gap.distance + (1.0 - share) * way.dot(gap.normal) < -0.25 * SKIN
            };
            is_shielded = is_shielded || piece.cast(from - origin, way, 0.0).is_some_and(is_passed);
        });
        is_shielded
    }

    /// Moves a hull out of all that it overlaps, along the way that `escape` gives for each touch.
    /// `None` if it finds no room within `limit`.
    pub fn make_room(
        &self,
        hull: Hull,
        start: Vec3,
        limit: f32,
        filter: Filter,
        mut escape: impl FnMut(Touch, Vec3) -> Vec3,
    ) -> Option<Vec3> {
        let (mut centre, mut last_normal) = (start, Vec3::ZERO);
        for _ in 0..10 {
            let Some(touch) = self.nearest(hull, centre, 0.85 * SKIN, filter) else {
                return (centre.distance(start) <= limit).then_some(centre);
            };
            let way = escape(touch, centre);
            // In a sharp corner, going along the last surface ends what would be a long zigzag.
            let along = way - last_normal * way.dot(last_normal).min(0.0);
            let gain = along.dot(touch.normal);
            if gain < 1e-3 {
                return None;
            }
            centre += along * ((SKIN - touch.distance) / gain);
            last_normal = touch.normal;
        }
        None
    }
}
