//! The viewer's list of keys.

use super::Viewer;
use super::flight::Flight;
use crate::app::{Action, Key};
use crate::view::{Playing, Rig, Showcase};

/// A key, and what it does.
type Row = (String, String);

impl Viewer {
    /// The keys that would do anything, and what they have chosen.
    pub(super) fn keys(&self) -> Vec<Row> {
        if !self.shows_help {
            return vec![("H".into(), "Help".into())];
        }
        let mut rows = self.flight.as_ref().map_or_else(orbit_keys, |it| self.flight_keys(it));
        rows.extend(self.other_keys());
        rows
    }

    fn flight_keys(&self, flight: &Flight) -> Vec<Row> {
        let bound = |actions: &[Action]| {
            let firsts = actions.iter().filter_map(|&it| self.input.bindings.of(it).first());
            Vec::from_iter(firsts.map(|control| control.short_name())).join(", ")
        };
        let moves = [Action::Forward, Action::StepLeft, Action::Back, Action::StepRight];
        vec![
            ("Mouse".into(), "Look".into()),
            (bound(&moves), "Move".into()),
            (bound(&[Action::Rise, Action::Sink]), "Rise, sink".into()),
            (bound(&[Action::FineAim]), "Slowly".into()),
            ("Wheel".into(), format!("Speed: {:.3}×", flight.speed_factor)),
            ("Page up, down".into(), "Zoom".into()),
            ("Tab, Esc".into(), "Stop flying".into()),
        ]
    }

    fn other_keys(&self) -> impl Iterator<Item = Row> {
        let Showcase { playing, viewpoint, rig, has_shadows, .. } = self.showcase;
        let (clips, viewpoints) =
            (self.showcase.model().clips(), self.showcase.model().viewpoints());
        let clip = match playing {
            Playing::Clip(index) => {
                format!("Clip {} of {}: {}", index + 1, clips.len(), clips[index].name)
            }
            Playing::All => "All clips".into(),
            Playing::Nothing => "No clip".into(),
        };
        let camera = viewpoint.map_or("Use the model's camera".into(), |index| {
            format!("Camera {} of {}  {}", index + 1, viewpoints.len(), viewpoints[index].name)
        });
        let record = if self.recorder.is_some() { "Stop and save" } else { "Record a path" };
        let is_free = |key| self.flight.is_none() || !Flight::takes(key, &self.input);
        let can_pause = is_free(Key::Space) && (!clips.is_empty() || self.showcase.path.is_some());
        let shadows = format!("Shadows: {}", if has_shadows { "on" } else { "off" });
        let keys = [
            (true, "R", record.into()),
            (self.latest_path.is_some(), "V", "Play the path".into()),
            (true, "E", "Print the eye".into()),
            (true, "F", "Frame it all".into()),
            (!clips.is_empty(), "N, P", clip),
            (can_pause, "Space", if self.is_paused { "Play" } else { "Pause" }.into()),
            (!viewpoints.is_empty(), "C", camera),
            (self.exhibit.has_material(), "Q", format!("Quality: {:?}", self.quality)),
            (true, "L", format!("Light: {}", rig.name())),
            (is_free(Key::S) && rig != Rig::Sun, "S", shadows),
            (is_free(Key::W), "W", "Wireframe".into()),
            (true, "H", "Hide this".into()),
            (self.flight.is_none(), "Esc", "Quit".into()),
        ];
        keys.into_iter().filter(|row| row.0).map(|(_, key, does)| (key.into(), does))
    }
}

fn orbit_keys() -> Vec<Row> {
    let keys = [
        ("Drag, arrows", "Turn"),
        ("Right drag", "Move"),
        ("Wheel, Page up, down", "Zoom"),
        ("Tab", "Fly"),
    ];
    keys.map(|(key, does)| (key.into(), does.into())).into()
}
