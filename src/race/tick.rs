//! One step of a race.

use super::{Body, COUNTDOWN_TICKS, Command, Event, Life, Race};
use crate::physics::{TICK, ticks_in};

/// Boost needs this much charge to light, so that it does not stutter.
const LEAST_CHARGE: f32 = 0.12;

impl Race {
    /// Advances by [`TICK`], with one command for each racer, and adds what happened to `events`.
    pub fn tick(&mut self, commands: &[Command], events: &mut Vec<Event>) {
        let had_started = self.has_started();
        self.count_down(events);
        for (racer, &command) in self.state.racers.iter_mut().zip(commands) {
            racer.command = command;
        }
        if !had_started {
            return;
        }
        for racer in 0..self.state.racers.len() {
            self.apply_command(racer, events);
        }
        self.move_ships();
        self.note_finishers(events);
        self.run_turrets(events);
        self.collide_ships(events);
        self.fly_rounds(events);
        self.bring_back(events);
        self.make_and_remove_traffic();
    }

    fn count_down(&mut self, events: &mut Vec<Event>) {
        let beat = COUNTDOWN_TICKS / 3;
        self.state.ticks += 1;
        let left = COUNTDOWN_TICKS.checked_sub(self.state.ticks);
        events.extend(left.filter(|left| left % beat == 0).map(|it| Event::Countdown(it / beat)));
    }

    fn apply_command(&mut self, index: usize, events: &mut Vec<Event>) {
        let (is_in_play, is_armed) = (self.is_in_play(index), self.truce_left() == 0.0);
        let (racer, body) = (&mut self.state.racers[index], &mut self.state.bodies[index]);
        racer.shield = racer.shield.saturating_sub(1);
        if !is_in_play {
            (racer.is_boosting, racer.lock) = (false, None);
            return;
        }
        let command = racer.command;
        let least = if racer.is_boosting { 0.0 } else { LEAST_CHARGE };
        let is_boosting = command.boost && racer.charge > least;
        if !std::mem::replace(&mut racer.is_boosting, is_boosting) && is_boosting {
            events.push(Event::Boosted { body: index });
        }
        let beam = body.beam.saturating_add_signed(command.hop.signum().into());
        if beam != body.beam && beam < self.course.beams.len() && !body.is_hopping() {
            body.beam = beam;
            events.push(Event::Hopped { body: index });
        }
        let is_loaded = |weapon: &usize| racer.ammunition.get(*weapon).is_some_and(|&it| it > 0);
        racer.weapon = command.weapon.map(usize::from).filter(is_loaded).unwrap_or(racer.weapon);
        body.reload = body.reload.saturating_sub(1);
        let fires = is_armed && command.fire && body.reload == 0;
        self.keep_lock(index, events);
        if fires {
            self.pull_trigger(index, events);
        }
    }

    fn note_finishers(&mut self, events: &mut Vec<Event>) {
        let (finish, now) = (self.course.finish(), self.seconds());
        for index in 0..self.state.racers.len() {
            let (racer, body) = (&mut self.state.racers[index], &self.state.bodies[index]);
            if racer.time.is_none() && body.place.station >= finish {
                let step = (body.place.station - body.before.station).max(1e-6);
                let past = ((body.place.station - finish) / step).min(1.0) as f32;
                racer.time = Some(now - past * TICK);
                self.locate(index);
                events.push(Event::Finished { body: index });
            }
        }
    }

    fn bring_back(&mut self, events: &mut Vec<Event>) {
        for index in 0..self.state.bodies.len() {
            if !matches!(self.state.bodies[index].life, Life::Away(it) if it <= self.state.ticks) {
                continue;
            }
            let (design, old) = (self.design(index), self.state.bodies[index]);
            let body = Body::new(design, old.beam, old.place.station, design.top_speed / 2.0);
            self.state.bodies[index] = Body { shots: old.shots, ..body };
            self.locate(index);
            if let Some(racer) = self.state.racers.get_mut(index) {
                racer.shield = ticks_in(self.plan.rules.shield_seconds);
                events.push(Event::Returned { body: index });
            }
        }
    }
}
