//! The controls in words, as they are bound now and for the device in hand.

use crate::app::input::Action::{self, *};
use crate::app::input::{Bindings, Device};
use crate::arena::{Item, Movement, WorldDef};
use crate::view::{Block, arsenal};

#[derive(Clone, Copy, Debug)]
pub struct Legend<'a> {
    pub bindings: &'a Bindings,
    pub device: Device,
}

impl Legend<'_> {
    pub fn of_arena(&self, world: Option<&WorldDef>) -> Block {
        let walks = world.is_some_and(|world| world.movement == Movement::Walk);
        let on_screen = self.device == Device::Touch;
        let mut entries = vec![
            (self.spell("move"), "move"),
            (self.spell("aim"), "aim"),
            (self.control_names(&[Fire], 2, ", "), "fire"),
        ];
        if world.is_some() || !on_screen {
            let names = self.control_names(&[Rise, Sink], 1, ", ");
            entries.push((names, if walks { "jump, crouch" } else { "rise, sink" }));
        }
        if world.is_some_and(|world| arsenal(world).count() > 1) {
            entries.push((self.spell("weapon"), "weapon"));
        }
        if world.is_some_and(has_bait) {
            entries.push((self.spell("bait"), "bait"));
        }
        if entries.len() < 5 && !on_screen {
            entries.push((self.spell("fine_aim"), "fine aim"));
        }
        entries.extend(world.map(|_| (self.spell("restart"), "restart")));
        entries.push((self.spell("pause"), "pause"));
        Block::Legend(entries)
    }

    pub fn of_race(&self) -> Block {
        let names = |actions: &[Action]| self.control_names(actions, 1, ", ");
        let lean = if self.device == Device::Desk {
            "Mouse".into()
        } else {
            names(&[LeanLeft, LeanRight])
        };
        let mut entries = vec![
            (names(&[Thrust, Brake]), "thrust, brake"),
            (names(&[HopLeft, HopRight]), "change beam"),
            (lean, "lean"),
            (self.control_names(&[Fire], 2, ", "), "fire"),
            (names(&[Boost]), "boost"),
        ];
        if self.device == Device::Touch {
            entries[0].1 = "brake";
        } else {
            entries.extend([
                (names(&[NextWeapon]), "weapon"),
                (names(&[NextTarget]), "next target"),
                (names(&[NextCamera]), "camera"),
                (names(&[LookBack]), "look back"),
            ]);
        }
        entries.extend([(names(&[Restart]), "restart"), (names(&[Pause]), "pause")]);
        Block::Legend(entries)
    }

    /// A line for the foot of a result. A finger has only the page's own button there.
    pub fn restart_hint(&self) -> Option<String> {
        let control = self.control_names(&[Restart], 1, "");
        (self.device != Device::Touch && control != "–")
            .then(|| format!("{control} restarts at once"))
    }

    pub fn of_flight(&self) -> Block {
        let names = |actions: &[Action]| self.control_names(actions, 1, ", ");
        Block::Legend(vec![
            (self.spell("move"), "move"),
            (names(&[Rise, Sink]), "rise, sink"),
            (names(&[PreviousWeapon, NextWeapon]), "speed"),
            (names(&[Fire]), "print"),
            (names(&[Bait]), "play here"),
            (names(&[Fly]), "back"),
        ])
    }

    /// `text` with each `{action}` in it spelled out.
    pub fn spell_out(&self, text: &str) -> String {
        let mut parts = text.split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |done, part| match part.split_once('}') {
            Some((word, rest)) => done + &self.spell(word) + rest,
            None => done + "{" + part,
        })
    }

    /// A word that is no action's name stays as it is, in its braces.
    fn spell(&self, word: &str) -> String {
        let one = |action| self.control_names(&[action], 1, "");
        match (word, self.device) {
            ("move", _) => self.control_names(&[Forward, StepLeft, Back, StepRight], 1, " "),
            ("aim", Device::Desk) => "Mouse".into(),
            ("aim", _) => self.control_names(&[TurnLeft, LookUp], 1, ", "),
            ("jump", _) => one(Rise),
            ("crouch", _) => one(Sink),
            ("weapon", _) => one(NextWeapon),
            _ => Action::all().find(|it| it.name() == word).map_or(format!("{{{word}}}"), one),
        }
    }

    /// The first `most` controls of each of `actions`.
    fn control_names(&self, actions: &[Action], most: usize, separator: &str) -> String {
        let device = self.device;
        let names_of = |&action: &Action| {
            let bound = self.bindings.of(action).iter();
            let at_hand = bound.filter(|control| control.is_on_a_pad() == (device == Device::Pad));
            match device {
                Device::Touch => Vec::from_iter(touch_name(action).map(String::from)),
                _ => at_hand.take(most).map(|control| control.short_name()).collect(),
            }
        };
        let mut names: Vec<_> = actions.iter().flat_map(names_of).collect();
        names.dedup();
        if names.is_empty() { "–".into() } else { names.join(separator) }
    }
}

fn touch_name(action: Action) -> Option<&'static str> {
    Some(match action {
        Forward | Back | StepLeft | StepRight => "Lower left",
        TurnLeft | TurnRight | LookUp | LookDown => "Drag",
        Fire => "Lower right",
        Pause => "Top",
        Restart => "Beside pause",
        Brake => "Stick down",
        Boost => "Stick up",
        HopLeft | HopRight => "Lower left",
        LeanLeft | LeanRight => "Drag",
        Rise => "▲",
        Sink => "▼",
        NextWeapon => "⇄",
        Bait => "◆",
        _ => return None,
    })
}

fn has_bait(world: &WorldDef) -> bool {
    world.items().any(|item| matches!(item, Item::Bait(_)))
}
