//! Joins the targets to libFuzzer. `tests/fuzz/run` builds and runs it.

#![cfg_attr(fuzzing, no_main)]

pub mod targets;

#[cfg(any(fuzzing, clippy))]
mod engine {
    use std::env;
    use std::sync::LazyLock;

    use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

    use super::targets::{Hunt, Target};

    static HUNT: LazyLock<Hunt> = LazyLock::new(|| {
        let [name, folder] = ["FUZZ_TARGET", "FUZZ_FOLDER"].map(|it| env::var(it).expect(it));
        Hunt::start(Target::named(&name), folder.as_ref()).expect("the seeds can be written")
    });

    fuzz_target!(init: LazyLock::force(&HUNT), |input: &[u8]| HUNT.try_input(input));

    fuzz_mutator!(|room: &mut [u8], length: usize, most: usize, seed: u32| {
        match HUNT.mutator.mutate(&room[..length], seed.into()) {
            Some(mutant) if mutant.len() <= most => {
                room[..mutant.len()].copy_from_slice(&mutant);
                mutant.len()
            }
            _ => fuzzer_mutate(room, length, most),
        }
    });
}
