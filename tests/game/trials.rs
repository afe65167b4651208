//! What holds of every trial: that it is about bank shots, keeps its secret, and is fair.

use std::collections::BTreeSet;

use carom::internals::levels::{LoadedLevel, Pack};

use crate::commands::carom;

/// Words with which a text would give the answer away.
const GIVEAWAYS: [&str; 6] =
    ["aim at", "shoot the", "shoot at", "fire at", "bank it off", "bounce it off"];

/// Each trial with its id.
fn trials() -> Vec<(String, LoadedLevel)> {
    let pack = Pack::trials();
    assert!(pack.levels.len() >= 24);
    (0..pack.levels.len()).map(|index| (pack.id(index), pack.outline(index).unwrap())).collect()
}

#[test]
fn every_target_needs_a_bounce_and_every_trial_has_a_par_in_time_and_in_shots() {
    for (id, LoadedLevel { level, looks }) in trials() {
        assert!(!level.targets.is_empty(), "{id}");
        assert!(level.targets.iter().all(|target| target.bounces > 0), "{id}");
        assert!(looks.par.is_some_and(|par| par.shots.is_some()), "{id}");
    }
}

#[test]
fn no_two_trials_have_one_briefing_and_nothing_prints_the_answer() {
    let mut briefings = BTreeSet::new();
    for (id, LoadedLevel { looks, .. }) in trials() {
        for text in looks.hints.iter().chain([&looks.briefing]).map(|text| text.to_lowercase()) {
            assert!(!GIVEAWAYS.iter().any(|words| text.contains(words)), "{id}: {text}");
        }
        assert!(!looks.briefing.is_empty() && briefings.insert(looks.briefing), "{id}");
    }
}

#[test]
fn the_bot_earns_gold_in_every_trial_with_shots_that_forgive_errors_and_spraying_does_not() {
    let fails = |(id, _): (String, _)| {
        let checked = carom(&format!("check --prove {id}"), &[]);
        (!checked.stdout.contains(" 0 of 200 blind sprayers earn gold")).then_some(checked.stderr)
    };
    let failures = String::from_iter(trials().into_iter().filter_map(fails));
    assert!(failures.is_empty(), "{failures}");
}
