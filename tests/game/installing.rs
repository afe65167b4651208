//! What the binary writes for those who install it: completions, manual pages and licences.

use std::fs;

use crate::commands::{carom, carom_in};

/// As `carom --help` lists them.
fn commands() -> Vec<String> {
    let help = carom("--help", &[]).stdout;
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = list.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = names.filter_map(|line| line.split_whitespace().next());
    let names = Vec::from_iter(names.filter(|name| *name != "help").map(String::from));
    assert!(names.len() > 8, "{help}");
    names
}

#[test]
fn each_shell_learns_every_command_and_the_values_of_options() {
    let commands = commands();
    for (shell, hook) in
        [("bash", "complete -F"), ("zsh", "#compdef carom"), ("fish", "complete -c carom")]
    {
        let script = carom(&format!("completions {shell}"), &[]).stdout;
        for word in commands.iter().map(String::as_str).chain([hook, "data-dir", "ssse3"]) {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
    let refusal = carom("completions tcsh", &[]);
    assert!(refusal.status == 2 && refusal.stderr.contains("bash"), "{}", refusal.stderr);
}

#[test]
fn every_command_has_a_manual_page_that_the_main_one_names() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(carom_in(folder.path(), "man new/man6").status, 0);
    let pages = folder.path().join("new/man6");
    let page = |name: &str| fs::read_to_string(pages.join(format!("{name}.6"))).unwrap();
    let (main, commands) = (page("carom"), commands());
    for command in &commands {
        assert!(main.contains(&format!("carom\\-{command}(6)")), "{command}");
        assert!(page(&format!("carom-{command}")).contains("\\-\\-data\\-dir"), "{command}");
    }
    assert_eq!(fs::read_dir(&pages).unwrap().count(), commands.len() + 1);
}

#[test]
fn a_folder_that_cannot_hold_the_pages_is_named() {
    let finished = carom("man taken", &[("taken", "a file")]);
    assert_eq!(finished.status, 1);
    assert!(finished.stderr.contains("manual pages in taken: "), "{}", finished.stderr);
}

#[test]
fn a_lone_binary_prints_its_licences() {
    let text = carom("licenses", &[]).stdout;
    for notice in ["The Carom developers", "minifb", "Bitstream", "Mozilla Public License"] {
        assert!(text.contains(notice), "{notice}");
    }
}
