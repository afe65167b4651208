//! Sources of files, and the walls round them.

use std::fs;

use carom::internals::files::Files;

const NAMES: [&str; 3] = ["top.txt", "maps/Red Brick.PNG", "maps/100%25.png"];

fn error(files: &Files, path: &str) -> String {
    format!("{:#}", files.read(path, 1).expect_err(path))
}

/// A folder `pack` with a secret beside it, and the same files in memory. Each holds its own name.
fn sources() -> (tempfile::TempDir, [Files; 2]) {
    let outer = tempfile::tempdir().unwrap();
    let root = outer.path().join("pack");
    fs::create_dir_all(root.join("maps")).unwrap();
    fs::write(outer.path().join("secret.txt"), "secret").unwrap();
    NAMES.iter().for_each(|name| fs::write(root.join(name), name).unwrap());
    let memory = Files::in_memory("pack", NAMES.map(|name| (name.into(), name.into())));
    (outer, [Files::folder(&root), memory])
}

#[test]
fn paths_are_found_however_they_are_written() {
    let (_outer, sources) = sources();
    for files in sources {
        for path in ["maps\\Red Brick.PNG", "./maps//Red%20Brick.PNG", "x/../MAPS/red brick.png"] {
            assert_eq!(files.read(path, 1).unwrap(), NAMES[1].as_bytes(), "{path}");
            assert_eq!(files.id(path).unwrap(), files.id(NAMES[1]).unwrap());
        }
        assert_eq!(files.read(NAMES[2], 1).unwrap(), NAMES[2].as_bytes());
        assert_eq!(files.beside(NAMES[1]).unwrap().read("../top.txt", 1).unwrap(), b"top.txt");
        assert_eq!(files.list(""), ["top.txt"]);
        assert_eq!(files.list("maps"), ["100%25.png", "Red Brick.PNG"]);
        assert_eq!(error(&files, "nothing.png"), "there is no file \"nothing.png\"");
        for slip in [
            "Maps/red brick.jpg",
            "Maps/Red Brik.png",
            // Windows itself drops a space at the end of a name.
            #[cfg(not(windows))]
            "Maps/Red Brick.PNG ",
        ] {
            assert!(
                error(&files, slip).ends_with("did you mean \"Maps/Red Brick.PNG\"?"),
                "{slip}"
            );
        }
        assert!(files.read("top.txt", 0).is_err_and(|it| format!("{it:#}").contains("than 0 MB")));
    }
    assert!(Files::built_in().contains("levels/classic/1.ron"));
}

#[test]
fn no_path_leads_out_of_a_source() {
    let (outer, sources) = sources();
    let absolute = outer.path().join("secret.txt").display().to_string();
    for files in &sources {
        for path in ["../secret.txt", "maps\\..\\..\\secret.txt", "%2e%2e%2fsecret.txt", &absolute]
        {
            assert!(error(files, path).contains("leads outside"), "{path}");
        }
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outer.path(), outer.path().join("pack/up")).unwrap();
        std::os::unix::fs::symlink("top.txt", outer.path().join("pack/alias.txt")).unwrap();
        assert!(error(&sources[0], "up/secret.txt").contains("a link leads outside"));
        assert!(sources[0].list("up").is_empty());
        assert_eq!(sources[0].read("alias.txt", 1).unwrap(), b"top.txt");
    }
    let (named, name) = Files::around(&outer.path().join("pack/top.txt"));
    assert_eq!(named.read(&name, 1).unwrap(), b"top.txt");
    for path in ["../secret.txt", &absolute] {
        assert_eq!(named.read(path, 1).unwrap(), b"secret");
    }
}

#[test]
fn changes_to_files_that_were_asked_for_are_noticed() {
    for path in ["top.txt", "new.txt"] {
        let (outer, [files, _]) = sources();
        assert_eq!(files.contains(path), path == "top.txt");
        fs::write(outer.path().join("pack/other.txt"), "unread").unwrap();
        assert!(!files.has_changed());
        fs::write(outer.path().join("pack").join(path), "something longer").unwrap();
        assert!(files.has_changed());
    }
}
