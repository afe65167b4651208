//! The fuzz targets, and their mutator.

#[cfg_attr(not(clippy), allow(unused, reason = "only libFuzzer runs a hunt"))]
#[path = "../fuzz/fuzzer.rs"]
mod fuzzer;

use fuzzer::targets::{Mutator, TARGETS, Trial};
use tempfile::tempdir;

/// A target whose seeds were refused would fuzz nothing but the first check.
#[test]
fn every_target_accepts_its_seeds_and_survives_their_mutants() {
    for target in &TARGETS {
        let (folder, seeds) = (tempdir().unwrap(), (target.seeds)());
        let mutator = Mutator::new(seeds.clone());
        for (number, seed) in (0..).zip(&seeds) {
            let trial = Trial { folder: folder.path(), is_thorough: number == 0 };
            let outcome = (target.run)(seed, trial);
            assert!(outcome.is_ok(), "seed {number} of {}: {outcome:?}", target.name);
            let quick = Trial { is_thorough: false, ..trial };
            mutator.mutate(seed, number).map(|mutant| (target.run)(&mutant, quick));
        }
    }
}

#[test]
fn the_shortest_inputs_can_be_mutated() {
    let mutator = Mutator::new(vec![b"(a: 1.5)".into()]);
    for length in 0..6 {
        let mutants = (0..200).filter_map(|seed| mutator.mutate(&b"(a:1)"[..length], seed));
        assert!(mutants.count() > 0 || length < 4, "{length}");
    }
}
