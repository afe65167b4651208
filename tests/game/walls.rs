//! The walls between modules that docs/architecture.md describes, checked by reading the sources.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

/// Each module, and those that it may use.
const MAY_USE: [(&str, &str); 19] = [
    ("raster", ""),
    ("physics", ""),
    ("sound", ""),
    ("check", ""),
    ("files", "check"),
    ("store", "check files"),
    ("import", "raster check files"),
    ("weapons", "check physics"),
    ("arena", "check physics weapons"),
    ("race", "check physics weapons"),
    ("canvas", "raster"),
    ("textures", "raster canvas check"),
    ("levels", ALL_ABOVE),
    ("replay", ALL_ABOVE),
    ("view", ALL_ABOVE),
    ("app", ALL_ABOVE),
    ("bench", ALL_ABOVE),
    ("platform", "app files raster sound store view"),
    ("cli", ALL_ABOVE),
];
const ALL_ABOVE: &str = "*";

/// The code of every file without its strings and comments, by its module: `app/` or `app/menu/cursor/`.
static SOURCES: LazyLock<BTreeMap<String, String>> = LazyLock::new(read_sources);

fn read_sources() -> BTreeMap<String, String> {
    let (mut sources, mut paths) = (BTreeMap::new(), vec![String::new()]);
    while let Some(folder) = paths.pop() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(&folder);
        for entry in fs::read_dir(path).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                paths.push(format!("{folder}{name}/"));
            } else if let Some(stem) = name.strip_suffix(".rs").filter(|_| !folder.is_empty()) {
                let text = fs::read_to_string(entry.path()).unwrap();
                let code = text.lines().map(code_of);
                sources.insert(format!("{folder}{stem}/").replace("/mod/", "/"), code.collect());
            }
        }
    }
    assert!(sources.contains_key("arena/tick/") && sources.contains_key("arena/"));
    sources
}

fn code_of(line: &str) -> String {
    let unquoted: String = line.split('"').step_by(2).collect();
    unquoted.split("//").next().unwrap().to_owned() + "\n"
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// The names that follow each `prefix` in `code`: one, or the first of each path in braces.
fn names_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let starts = code.match_indices(prefix).filter(|&(at, _)| !code[..at].ends_with("::"));
    let lists = starts.map(|(at, _)| match code[at + prefix.len()..].strip_prefix('{') {
        Some(rest) => rest.split([';', '}']).next().unwrap(),
        None => code[at + prefix.len()..].split([';', ',']).next().unwrap(),
    });
    lists.flat_map(|list| list.split(',').filter_map(|path| words(path).next())).collect()
}

#[test]
fn each_module_uses_only_those_that_it_may() {
    for (module, code) in &*SOURCES {
        let top = module.split('/').next().unwrap();
        let rank = MAY_USE.iter().position(|it| it.0 == top).expect(top);
        let mut allowed: Vec<_> = match MAY_USE[rank].1 {
            ALL_ABOVE => MAY_USE[..rank].iter().map(|it| it.0).collect(),
            names => names.split_whitespace().collect(),
        };
        allowed.push(top);
        let root = "super::".repeat(module.matches('/').count());
        let outside_tests = code.split("#[cfg(test)]").next().unwrap();
        for used in [names_after("crate::", code), names_after(&root, outside_tests)].concat() {
            let is_module = MAY_USE.iter().any(|it| it.0 == used);
            assert!(!is_module || allowed.contains(&used), "{module} uses {used}");
        }
    }
}

/// For each child of `folder`, the other children that it or its own children use.
fn uses_among(folder: &str) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let within = || SOURCES.iter().filter(|it| it.0.starts_with(folder) && it.0 != folder);
    let child_of = |module: &'static str| module[folder.len()..].split('/').next().unwrap();
    // A name stands for the child that is called so, or that the folder takes it from.
    let mut homes: BTreeMap<_, _> = within().map(|it| (child_of(it.0), child_of(it.0))).collect();
    for import in SOURCES[folder].split("use ").skip(1) {
        let mut path = words(import.split(';').next().unwrap()).filter(|&word| word != "self");
        if let Some(&child) = path.next().and_then(|first| homes.get(first)) {
            path.for_each(|name| _ = homes.entry(name).or_insert(child));
        }
    }
    let mut uses: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (module, code) in within() {
        let upward = "super::".repeat(module[folder.len()..].matches('/').count());
        let downward = format!("crate::{}", folder.replace('/', "::"));
        let names = [names_after(&upward, code), names_after(&downward, code)].concat();
        let others = names.iter().filter_map(|name| homes.get(name).copied());
        uses.entry(child_of(module))
            .or_default()
            .extend(others.filter(|&it| it != child_of(module)));
    }
    uses
}

#[test]
fn the_modules_of_a_folder_make_no_circle() {
    assert!(uses_among("arena/")["world"].contains("event"));
    for folder in SOURCES.keys() {
        let mut uses = uses_among(folder);
        // What uses nothing that is left, or is used by nothing, is in no circle.
        while let Some(&loose) = uses.keys().find(|&child| {
            let is_used = uses.values().any(|used| used.contains(child));
            !is_used || !uses[child].iter().any(|used| uses.contains_key(used))
        }) {
            uses.remove(loose);
        }
        assert!(uses.is_empty(), "a circle in {folder}: {uses:?}");
    }
}

/// Fails if a module that `is_kept_out` has any of the words `banned`.
fn assert_lacks(is_kept_out: impl Fn(&str) -> bool, banned: &str) {
    for (module, code) in SOURCES.iter().filter(|it| is_kept_out(it.0)) {
        let found = words(code).find(|&word| banned.split(' ').any(|it| it == word));
        assert_eq!(found, None, "in {module}");
    }
}

fn is_simulation(module: &str) -> bool {
    ["physics/", "weapons/", "arena/", "race/"].iter().any(|it| module.starts_with(it))
}

#[test]
fn the_simulation_knows_no_clock_file_or_thread() {
    assert_lacks(is_simulation, "Instant SystemTime fs File io env process thread rayon mpsc");
}

#[test]
fn the_simulation_does_no_arithmetic_that_differs_between_platforms() {
    // glam's wide types add in another order with SIMD, and std's functions are the system's.
    assert_lacks(is_simulation, "mul_add Quat Mat4 Mat3A Vec3A");
    let functions =
        "sin cos tan sin_cos asin acos atan atan2 exp exp2 ln log2 powf powi hypot cbrt";
    for (module, code) in SOURCES.iter().filter(|it| is_simulation(it.0)) {
        for name in functions.split(' ') {
            let calls = [format!(".{name}("), format!("f32::{name}"), format!("f64::{name}")];
            assert!(!calls.iter().any(|call| code.contains(call)), "{module} calls {name}");
        }
    }
}

#[test]
fn only_the_platform_knows_a_window_or_a_device() {
    let banned = "minifb rodio gilrs x11rb x11_dl wayland_client windows_sys objc2";
    assert_lacks(|module| !module.starts_with("platform/"), banned);
}

#[test]
fn unsafe_code_stands_only_in_the_platform_and_the_kernels() {
    let samplers = "cell_sampler cube_sampler maps pixel_sampler quad quad_sampler queue reader \
                    sample sky";
    let is_allowed = |module: &str| {
        ["platform/", "raster/simd/"].iter().any(|folder| module.starts_with(folder))
            || ["raster/shadow/", "raster/output/"].contains(&module)
            || samplers.split(' ').any(|file| module == format!("raster/shading/{file}/"))
    };
    assert_lacks(|module| !is_allowed(module), "unsafe");
}
