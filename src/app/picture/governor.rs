//! Chooses the best quality at which frames keep within their time.
//!
//! It steps down as soon as frames are late, and up only when the better step should fit with room
//! to spare. Each step up that has to be taken back makes it wait much longer before the next, so
//! the picture does not pump. Time that other programs took is not held against a frame, and a
//! machine that is too slow for the least scale gets fewer frames, not a smear.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::TextureFilter::{self, Anisotropic, Bilinear};
use crate::levels::Quality;

/// The best first. The effects go before the filter, and that before the scale.
const STEPS: [(Quality, Grade); 12] = {
    const fn at(percent: u8) -> (Quality, Grade) {
        (Quality::Original, Grade { filter: Bilinear, percent })
    }
    let best = Grade { filter: Anisotropic, percent: 100 };
    let [high, low, original] =
        [(Quality::High, best), (Quality::Low, best), (Quality::Original, best)];
    [high, low, original, at(100), at(80), at(70), at(60), at(50), at(42), at(35), at(30), at(25)]
};
/// The step up to which only the quality falls, and from which only the grade does.
const PLAIN_STEP: usize = 2;
/// The scale never leaves fewer rows than the first of these, nor goes under a half unless that
/// leaves the second.
const LEAST_ROWS: [usize; 2] = [360, 540];
/// What a pixel costs at each quality, from the lowest.
const QUALITY_COSTS: [f32; 3] = [1.0, 1.25, 2.8];
/// What a pixel costs with the bilinear filter, if it costs 1 with the trilinear one.
const BILINEAR_COST: f32 = 0.75;

/// Frames are judged in batches of about this many seconds.
const BATCH_SECONDS: f32 = 0.5;
const BATCH_FRAMES: RangeInclusive<usize> = 8..=64;

/// Shares of a frame's time: above the first it is late, and a step is chosen to need the second.
const LATE: f32 = 0.95;
const COMFORTABLE: f32 = 0.8;
/// Pixels are never cut below this share of the rest of the work, as little more would be won.
const LEAST_PIXEL_SHARE: f32 = 0.3;

/// Seconds of room to spare before a step up, at first and at most.
const PATIENCE: RangeInclusive<f32> = 3.0..=300.0;
/// A step down this many seconds after a step up shows that one to have been a mistake.
const REGRET_SECONDS: f32 = 60.0;

/// How finely a scene is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    pub filter: TextureFilter,
    /// The render scale.
    pub percent: u8,
}

/// The expected time of the work on pixels at a step, if it is 1 at [`PLAIN_STEP`].
fn cost_of(step: usize) -> f32 {
    let (quality, Grade { filter, percent }) = STEPS[step];
    let filter = if filter == Bilinear { BILINEAR_COST } else { 1.0 };
    QUALITY_COSTS[quality as usize] * filter * (f32::from(percent) / 100.0).powi(2)
}

fn coarsest_step(rows: usize) -> usize {
    let least = (rows / 2).clamp(LEAST_ROWS[0], LEAST_ROWS[1]).min(rows);
    let is_enough = |step: &(_, Grade)| rows * usize::from(step.1.percent) >= 100 * least;
    STEPS.iter().rposition(is_enough).unwrap_or(PLAIN_STEP)
}

/// The work of one frame, without the wait for the next.
#[derive(Clone, Copy, Debug)]
pub struct FrameCost {
    /// The part that a lower quality makes shorter.
    pub pixels: Duration,
    pub rest: Duration,
}

/// What the system says of one frame.
#[derive(Clone, Copy, Debug)]
pub struct ProcessorUse {
    /// The processor time of all the game's threads.
    pub used: Duration,
    /// For how long the frame was ready to go on, and had no core.
    pub queued: Duration,
    /// How many threads draw.
    pub threads: u32,
}

impl ProcessorUse {
    /// What would be left of `cost` if the game had the machine to itself. `present` is the part of
    /// it that may have been spent in waiting for the screen.
    pub fn own_part(self, cost: FrameCost, present: Duration) -> FrameCost {
        let whole = cost.pixels + cost.rest;
        // Left alone, at least one thread would work at all times, and at most all of them.
        let (least, most) = (self.used / self.threads.max(1), self.used + present);
        let own = whole.saturating_sub(self.queued).clamp(least, most);
        if own >= whole {
            return cost;
        }
        let share = own.div_duration_f32(whole);
        FrameCost { pixels: cost.pixels.mul_f32(share), rest: cost.rest.mul_f32(share) }
    }
}

#[derive(Clone, Debug)]
pub struct Governor {
    /// An index into [`STEPS`].
    step: usize,
    allowed: RangeInclusive<usize>,
    /// The last step that leaves the window enough rows.
    coarsest: usize,
    /// No frames have been judged yet.
    is_new: bool,
    batch: Vec<FrameCost>,
    batch_seconds: f32,
    /// For how long a better step has seemed to fit, and the best that has fitted all that time.
    calm: Option<(f32, usize)>,
    patience: f32,
    /// The step that the latest rise started from.
    risen_from: usize,
    seconds_since_rise: f32,
}

impl Default for Governor {
    /// One that chooses the grade alone.
    fn default() -> Self {
        Self {
            step: PLAIN_STEP,
            allowed: PLAIN_STEP..=STEPS.len() - 1,
            coarsest: coarsest_step(1080),
            is_new: true,
            batch: Vec::with_capacity(*BATCH_FRAMES.end()),
            batch_seconds: 0.0,
            calm: None,
            patience: *PATIENCE.start(),
            risen_from: 0,
            seconds_since_rise: f32::INFINITY,
        }
    }
}

impl Governor {
    /// Says what it may choose. If that is news, it starts afresh from the best.
    pub fn allow(&mut self, chooses_quality: bool, chooses_grade: bool) {
        let best = if chooses_quality { 0 } else { PLAIN_STEP };
        let allowed = best..=if chooses_grade { STEPS.len() - 1 } else { PLAIN_STEP };
        if allowed != self.allowed {
            *self = Self { step: best, allowed, coarsest: self.coarsest, ..Self::default() };
        }
    }

    /// Says how high the picture is at full scale.
    pub fn set_rows(&mut self, rows: usize) {
        self.coarsest = coarsest_step(rows);
        self.step = self.step.min(self.coarsest);
    }

    /// The quality to draw at, if it may choose that.
    pub fn quality(&self) -> Quality {
        STEPS[self.step].0
    }

    /// The grade to draw at, with a filter no better than `best`.
    pub fn grade(&self, best: TextureFilter) -> Grade {
        let grade = STEPS[self.step].1;
        Grade { filter: grade.filter.min(best), ..grade }
    }

    /// Hears of a frame that was drawn at the present quality, and should have kept to `budget`.
    pub fn observe(&mut self, cost: FrameCost, budget: Duration) {
        self.batch.push(cost);
        self.batch_seconds += (cost.pixels + cost.rest).max(budget).as_secs_f32();
        // The first choice of quality is made before the player has settled into the picture.
        let is_urgent = self.is_new && self.step < PLAIN_STEP;
        let long_enough = is_urgent || self.batch_seconds >= BATCH_SECONDS;
        let frames = self.batch.len();
        if frames == *BATCH_FRAMES.end() || (long_enough && BATCH_FRAMES.contains(&frames)) {
            // The upper quartile, so that a stall of a few frames changes nothing.
            self.batch.sort_unstable_by_key(|cost| cost.pixels + cost.rest);
            self.judge(self.batch[(frames - 1) * 3 / 4], budget);
            self.batch.clear();
            (self.batch_seconds, self.is_new) = (0.0, false);
        }
    }

    fn judge(&mut self, cost: FrameCost, budget: Duration) {
        let [pixels, rest] = [cost.pixels, cost.rest].map(|time| time.div_duration_f32(budget));
        let allowance = |limit: f32| (limit - rest).max(LEAST_PIXEL_SHARE * rest);
        let expected = |step: usize| pixels * cost_of(step) / cost_of(self.step);
        let fitting = self.allowed.clone().find(|&step| expected(step) <= allowance(COMFORTABLE));
        let fitting = fitting.unwrap_or(*self.allowed.end()).min(self.coarsest);

        self.seconds_since_rise += self.batch_seconds;
        if fitting < self.step {
            self.consider_rising(fitting);
        } else {
            self.calm = None;
            if pixels + rest > LATE && fitting > self.step {
                self.fall(fitting);
            }
        }
    }

    fn consider_rising(&mut self, fitting: usize) {
        let (seconds, step) = self.calm.unwrap_or((0.0, fitting));
        let (seconds, step) = (seconds + self.batch_seconds, step.max(fitting));
        self.calm = (seconds < self.patience).then_some((seconds, step));
        if self.calm.is_none() {
            (self.risen_from, self.step) = (self.step, step);
            self.seconds_since_rise = 0.0;
        }
    }

    fn fall(&mut self, step: usize) {
        self.step = step;
        if self.seconds_since_rise < REGRET_SECONDS {
            // What was expected has just proved wrong, so go back to what is known to work.
            self.step = step.max(self.risen_from).min(self.coarsest);
            self.patience = (self.patience * 4.0).min(*PATIENCE.end());
            self.seconds_since_rise = f32::INFINITY;
        }
    }
}
