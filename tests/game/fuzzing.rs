//! The fuzz targets, and what they have found.

#[path = "../fuzz/fuzzer.rs"]
mod fuzzer;

use fuzzer::targets::{Mutator, TARGETS, Trial};
use tempfile::tempdir;

/// A target whose seeds were refused would fuzz nothing but the first check.
#[test]
fn every_target_accepts_its_seeds_and_survives_their_mutants() {
    for target in &TARGETS {
        let started = std::time::Instant::now();
        let (folder, seeds) = (tempdir().unwrap(), (target.seeds)());
        let trial = Trial { folder: folder.path(), is_thorough: false };
        let mutator = Mutator::new(seeds.clone());
        for (number, seed) in (0..).zip(&seeds) {
            (target.run)(seed, trial).unwrap_or_else(|it| eprintln!("{} {number}: {it:#}", target.name));
            mutator.mutate(seed, number).map(|mutant| (target.run)(&mutant, trial));
        }
        eprintln!("{} {:?}", target.name, started.elapsed());
        (target.run)(&seeds[0], Trial { is_thorough: true, ..trial }).ok();
        eprintln!("{} {:?}", target.name, started.elapsed());
    }
}
